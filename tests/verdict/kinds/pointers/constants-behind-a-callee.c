// expect: safe
// flags: --level safety
// twin: WRONG
// fails: nested tied first
// With WRONG, a callee writes what is defined const.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#define CONST EITHER(, const)
struct T { int x; };
struct Inner { int k; CONST struct T t; };
struct Plain { int k; CONST int c; };
struct First { CONST struct T t; int k; };

/*@ requires \valid(p); assigns *p; */
void nested(struct Inner *p) { *(int *)&p->t.x = 1; }

/*@ requires \valid(s); requires p != &s->c ==> n > 0; requires n == 0; assigns *p; */
void tied(struct Plain *s, int *p, int n) { *p = 1; }

int first(int n) {
  struct First s = {{0}, 0};
  struct T *t = (struct T *)&s;
  if (n) t->x = 1;
  return s.t.x;
}

void run(void) {
  struct Inner a = {0, {0}};
  struct Plain b = {0, 0};
  nested(&a);
  tied(&b, (int *)&b.c, 0);
}
