// expect: safe
// flags: --level safety
// twin: WRONG
// fails: rows put
// With WRONG, an index goes from the range of one parameter into that of another.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int m[2][2];

//@ requires \valid(a + (0 .. 1)) && \valid(b + (0 .. 1)) && b == a + 2; assigns a[0 .. 1], b[0 .. 1];
void rows(int *a, int *b) {
  int *t = b;
  *t = 1;
  t = a;
  t[EITHER(1, 2)] = 2;
}

//@ requires \valid(t) && \valid(u) && u == t + 1; assigns *t, *u;
void put(int *t, int *u) { t[EITHER(0, 1)] = 2; }

//@ requires \valid(p) && \valid(q) && p == q + 1; assigns *p, *q;
void restricted(int *restrict p, int *q) {
  *p = 1;
  put(q, p);
}

void run(void) {
  int a[2];
  rows(m[0], m[1]);
  restricted(a + 1, a);
}
