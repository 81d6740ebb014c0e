// expect: safe
// flags: --level safety
// twin: WRONG
// fails: by_let by_tie by_recursion both
// With WRONG, a callee reaches beyond what its caller may give it.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ predicate ok{L}(int *p, integer n) = (n <= 0 ==> \valid(p)) && (n > 0 ==> ok(p, n - 1)); */
struct S { int x, y; };

/*@ requires \let fine = \valid(p); fine; assigns *p; */
void set(int *p) { *p = 1; }

void by_let(void) {
  struct S s = {0, 0};
  set(&s.x + EITHER(0, 1));
}

/*@ requires \valid(q); requires p != q ==> n > 0; requires n == 0; assigns *p; */
void by_tie(int *p, int *q, int n) { *p = 1; }

/*@ requires ok(p, 1); assigns *p; */
void by_recursion(int *p) { *p = 1; }

/*@ requires \valid(p) && \valid(q) && EITHER(\true, q == p + 1); assigns *p, *q; */
void both(int *restrict p, int *restrict q) {
  *q = 1;
  p[EITHER(0, 1)] = 2;
}

void restricted(void) {
  int a[2] = {0, 0};
  both(a, a + 1);
}

void run(void) {
  int m[2][2] = {{0, 0}, {0, 0}};
  struct S s = {0, 0};
  by_tie(EITHER(m[1], m[0] + 2), &m[1][0], 0);
  by_recursion(&s.x + EITHER(0, 1));
}
