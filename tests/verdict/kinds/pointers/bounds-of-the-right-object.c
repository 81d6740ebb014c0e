// expect: safe
// flags: --level safety
// twin: WRONG
// fails: moved_by_the_call walk unnamed indexed_by_itself
// With WRONG, the pointer leaves the member that it was taken from.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#define I EITHER(3, 5)
struct rec { char name[4], tag[4]; } *current, a, b, all[2];

/*@ assigns current; ensures \result == p && current == &b; */
char *advance(char *p) {
  current = &b;
  return p;
}

/*@ assigns \nothing; ensures \result == p; */
char *same(char *p) { return p; }

void moved_by_the_call(void) {
  current = &a;
  advance(current->name)[I] = 1;
}

/*@ requires \valid(x) && \valid(y) && \base_addr(x) != \base_addr(y) && 0 <= depth <= 1;
    decreases depth; assigns \nothing; ensures \result == &x->name[0]; */
char *walk(struct rec *x, struct rec *y, int depth) {
  if (depth && walk(y, x, 0)[I]) return x->name;
  return x->name;
}

void unnamed(void) {
  struct rec *both[2] = {&a, &b};
  int i = 0;
  char *p = same(both[!i]->name);
  i = 1;
  p[I] = 1;
}

void indexed_by_itself(void) {
  char c = 0, *p = &c;
  p = EITHER(all[0].name + 3, all[*p].name + 4);
  *p = 1;
}
