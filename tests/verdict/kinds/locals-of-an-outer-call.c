// expect: safe
// flags: --level safety
// twin: WRONG
// fails: ordered constant
// With WRONG, a recursive call changes a local of the call around it.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
//@ requires 0 <= n <= 1 && \valid(p); assigns *p; ensures *p == 1 && \result == n;
int ordered(int n, int *p) {
  *p = 1;
  if (n == 0) return 0;
  int x = 0, r;
  EITHER(r = ordered(0, &x); r += x, r = x + ordered(0, &x));
  return r;
}

//@ requires 0 <= n <= 1 && \exists int *q; q == p && \valid(q); assigns *p;
void constant(int n, int *p) {
  struct { EITHER(, const) int c; } s = {0};
  if (n) constant(0, (int *)&s.c);
  else {
    int *t = p;
    if (n) t = (int *)&s.c;
    *t = 1;
  }
}
