// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the claim is proved of whole maps, then assumed of their one cell, and hides the division.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct s { int a[1]; };

/*@ requires x.a[0] == y.a[0]; */
int f(struct s x, struct s y, int c) {
  if (c != 7) return 0;
  /*@ assert EITHER(x == y, ({ x \with .a[1] = (int)1 } != { y \with .a[1] = (int)2 })); */
  return 1 / (c - EITHER(6, 7));
}
