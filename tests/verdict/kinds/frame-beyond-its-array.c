// expect: safe
// flags: --level safety
// twin: WRONG
// fails: store in_loop in_union
// With WRONG, a frame covers a member only by leaving the array before it.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct text { char name[8]; int length; };
struct mixed { int n[1]; union { int a; short b; } u; };

//@ requires \valid(t); assigns t->name[0 .. EITHER(7, 8)];
void store(struct text *t) { EITHER(t->name[7], t->length) = 1; }

//@ requires \valid(t) && 0 <= k <= 8; assigns t->name[k], t->length;
void push(struct text *t, int k) {
  if (k < 8) t->name[k] = 1;
  t->length = k;
}

//@ requires \valid(t);
void in_loop(struct text *t, int n) {
  //@ loop assigns i, t->name[0 .. 8];
  for (int i = 0; i < n; i++) EITHER(t->name[0], t->length) = 1;
}

//@ requires \valid(m); assigns m->n[0 .. 1];
void in_union(struct mixed *m) { EITHER(m->n[0], m->u.a) = 1; }
