// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, one past an array may be where the next one starts.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ requires EITHER(\valid_read(p), \true) && \separated(p, q);
    assigns \nothing;
    ensures \result == 1; */
static int differ(int *p, int *q) { return p != q; }

/*@ ensures \result == 1; */
int f(void) {
  int a[2], b[2];
  return differ(a + EITHER(1, 2), b);
}
