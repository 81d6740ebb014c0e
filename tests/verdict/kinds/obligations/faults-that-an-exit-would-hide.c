// expect: safe
// flags: --level safety
// twin: WRONG
// fails: in_branch in_test in_store behind_comma as_structure before_jump
// With WRONG, the operand that fails may come before the one that leaves.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
int cells[4];
struct pair { int a, b; } pairs[4];

/*@ assigns \nothing; ensures x != 0; */
int check(int x) {
  if (x == 0) abort();
  return 0;
}

/*@ assigns \nothing; */
int first(struct pair p, int k) { return p.a; }

/*@ requires 0 <= x <= 4; */
int in_branch(int x, int c) {
  return EITHER(check(x) ? 0 : 10 / x, check(x) | (c ? 10 / x : 0));
}

/*@ requires 0 <= x <= 4; */
int in_test(int x, int c) {
  return EITHER(check(x) ? 0 : 10 / x, check(x) | (c && 10 / x));
}

/*@ requires 0 <= x <= 4; */
int in_store(int x, int c) {
  return EITHER(check(x) ? 0 : 10 / x, check(x) | (cells[x - 1] = 1));
}

/*@ requires 0 <= x <= 4; */
int behind_comma(int x, int c) {
  return EITHER(check(x) ? 0 : 10 / x, 10 / x | (check(x), 1));
}

/*@ requires 0 <= x <= 4; */
int as_structure(int x, int c) {
  return EITHER(check(x) ? 0 : 10 / x, first(pairs[x - 1], check(x)));
}

/*@ requires 0 <= x <= 4; */
int before_jump(int x, int c) {
  return EITHER(check(x) ? 0 : 10 / x, 10 / x | ({ if (!x) return 0; 1; }));
}

/*@ requires 1 <= x <= 4; */
int beside_a_global(int x) { return cells[x - 1] | check(x); }
