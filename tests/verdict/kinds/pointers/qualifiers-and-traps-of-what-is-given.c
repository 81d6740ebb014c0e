// expect: safe
// flags: --level safety
// twin: WRONG
// fails: member parameter other_cell copied initialised restricted
// With WRONG, a qualifier is cast away, or a _Bool holds 2. Eva never gets past the test of y and z.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct device { EITHER(, volatile) int x; };
union flag { _Bool b; unsigned char c; };
#define WITHOUT_EVA if (!z || z != y) return 0

/*@ requires \valid(p); */
int member(struct device *p) { return *(int *)&p->x; }

/*@ requires \valid(p); */
int parameter(EITHER(, volatile) int *p) { return *(int *)p; }

/*@ requires \valid(p + (0 .. 1)); */
int other_cell(union flag *p, int *y, int *z) {
  WITHOUT_EVA;
  p[0].EITHER(b, c) = 2;
  p[1].b = 1;
  return p[0].b;
}

int copied(int *y, int *z) {
  WITHOUT_EVA;
  union flag u, copy;
  u.EITHER(b, c) = 2;
  copy = u;
  u.b = 1;
  return copy.b;
}

int initialised(int *y, int *z) {
  WITHOUT_EVA;
  union flag u = {.EITHER(b, c) = 2};
  return u.b;
}

void restricted(void) {
  int x = 0;
  EITHER(, const) int *restrict p = &x;
  *(int *)p = 1;
}
