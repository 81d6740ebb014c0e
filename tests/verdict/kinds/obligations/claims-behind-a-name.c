// expect: safe
// flags: --level safety
// twin: WRONG
// fails: tied padded not_yet_born rests_on_exit
// With WRONG, each rests on something that WP is not shown: a constant, padding, a birth, a false clause.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
struct entry { EITHER(, const) int key; int value; };
/*@ requires \valid_read(p) && \valid(q) && \base_addr(p) == \base_addr(q); assigns *p; */
void tied(int *p, int *q) { *p = 0; }
void ties(void) { struct entry e = { 1, 2 }; tied((int *)&e.key, &e.value); }

struct spaced { char first; int middle; char last; } spaced;
/*@ predicate same(char *p, char *q) = p == q; */
void padded(void) { /*@ assert same(EITHER(&spaced.last, &spaced.first + 2), &spaced.last); */ }

int not_yet_born(void) {
  int *p;
before:
  p = calloc(1, sizeof *p);
  if (!p) return 0;
  //@ assert \initialized{EITHER(Here, before)}(p);
  return *p;
}

int code;
/*@ assigns \nothing; exits \false; */
void step(int fails) { EITHER(, if (fails) exit(1)); }
/*@ exits code == 1; */
void rests_on_exit(int fails) { code = 0; step(fails); }
