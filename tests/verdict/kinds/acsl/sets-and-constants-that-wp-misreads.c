// expect: safe
// flags: --level safety
// twin: WRONG
// fails: covered clamped
// says: the recursion of r
// With WRONG, a clause says less than WP takes it to.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int a[10];
/*@ logic integer r(integer n) = n <= 0 ? 0 : r(n + EITHER(-1, (-1) / 2)) + 1; */

/*@ requires 1 <= n <= 4;
    requires EITHER(n <= 2, \subset(p + (0 .. n - 1), \union(p + (0 .. 1), p + (2 .. 3)))); */
int covered(int *p, int n) { return 1 / (n - 3); }

/*@ requires i == -1; assigns a[0 .. 9]; */
void clamped(int i) {
  i = 0;
  /*@ loop invariant 0 <= i <= 5; loop assigns i, a[0 .. EITHER(0, \at(i, Pre))]; */
  for (; i < 5; i++) a[0] = 1;
}
