// expect: safe
// flags: --level safety
// twin: WRONG
// fails: negated in_argument in_braces discarded in_test in_body in_target stepped pushed popped
// fails: indexed_by_itself compared in_a_union
// With WRONG, one operand writes what another reads through a second pointer.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ assigns \nothing; ensures \result == 0; */
int zero(int x) { return 0; }

/*@ requires \valid(p) && p == q && *p == 0; */
int negated(int *p, int *q) {
  return !*p + EITHER(1, (*q = 1));
}

/*@ requires \valid(p) && p == q && *p == 0; */
int in_argument(int *p, int *q) {
  return zero(*p) + EITHER(1, (*q = 1));
}

/*@ requires \valid(p) && p == q && *p == 0; */
int in_braces(int *p, int *q) {
  int t[1] = {*p + EITHER(1, (*q = 1))};
  return t[0];
}

/*@ requires \valid(p) && p == q && *p == 0; */
int discarded(int *p, int *q) {
  (void)(*p + EITHER(1, (*q = 1)));
  return 0;
}

/*@ requires \valid(p) && p == q && *p == 0; */
int in_test(int *p, int *q) {
  int x = (*p + EITHER(1, (*q = 1))) && p;
  return x;
}

/*@ requires \valid(p) && p == q && *p == 0; */
int in_body(int *p, int *q) {
  return ({ *p; }) + EITHER(1, (*q = 1));
}

/*@ requires \valid(p) && p == q && *p == 0; */
int in_target(int *p, int *q) {
  int t[2] = {0, 0};
  t[*p] = zero(EITHER(1, *q = 1));
  return 0;
}

/*@ requires \valid(p) && p == q && *p == 0; */
int stepped(int *p, int *q) {
  int t[2] = {0, 0}, n = 1, *at = &n;
  t[*at] = zero(EITHER(n - 1, --n));
  return 0;
}

struct stack { int *cells, count; };

/*@ requires \valid(s) && 0 <= s->count < 8 && \valid(s->cells + (0 .. 7)) && \separated(s, s->cells + (0 .. 7));
    requires s == t; */
void pushed(struct stack *s, struct stack *t, int x) { s->cells[s->count++] = EITHER(x, !t->count); }

int in_order(void) {
  int t[2] = {1, 2}, i = 0, sum = 0;
  sum = sum + t[i++];
  int both[2] = {i++, sum};
  return both[1];
}

/*@ requires \valid(s) && 0 < s->count < 8 && \valid(s->cells + (0 .. 7));
    requires EITHER(\separated(s, s->cells + (0 .. 7)), \true); */
int popped(struct stack *s) { return s->cells[--s->count]; }

int indexed_by_itself(void) {
  int t[2] = {0, 0}, i = 0;
  int x = t[EITHER(i, t[0])++];
  return x;
}

void compared(unsigned i, unsigned j) { EITHER(j, i) == i++; }

/*@ requires 0 <= i < 2; */
int in_a_union(int i) {
  union { int a[2], b[2]; } u = {{0, 0}}, v = {{0, 0}};
  return EITHER(v.a, u.a)[i] | (u.b[i] = 1);
}
