// expect: safe
// flags: --level safety
// twin: WRONG
// fails: at_a_label of_a_constant beyond_the_view of_a_block by_a_callee on_exit_
// With WRONG, each claims of an object what holds only of the copy that stands for its bytes.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>

void at_a_label(void) {
  unsigned x = 0;
  unsigned char *p = (unsigned char *)&x;
  p[0] = 1;
between:
  p[1] = 1;
#ifdef WRONG
  //@ assert \at(x, between) == 0;
#endif
}

const unsigned limit = 7;
int of_a_constant(void) {
  const unsigned char *p = (const unsigned char *)&limit;
  //@ assert EITHER(\valid_read(p), \valid(p));
  return p[0];
}

struct pair { unsigned a, b; } pair;
int beyond_the_view(void) {
  unsigned char *p = (unsigned char *)&pair.a;
  //@ assert EITHER(\valid_read(p + 3), !\valid_read(p + 4));
  return p[0];
}

/*@ requires \valid(block) && \freeable(block); */
int of_a_block(unsigned *block) {
  unsigned char *p = (unsigned char *)block;
  //@ assert EITHER(\valid_read(p), !\freeable(p));
  return p[0];
}

/*@ requires EITHER(\valid_read(p), !\valid_read(p + 4)); assigns \nothing; */
int has_more(const unsigned char *p) { return 1; }
void by_a_callee(void) {
  has_more((const unsigned char *)&pair.a);
}

unsigned state;
/*@ assigns \nothing; exits \true; ensures \false; */
void leave(void) { exit(1); }
#ifdef WRONG
/*@ requires state == 0; assigns state; exits state == 0; */
#endif
void on_exit_(int stop) {
  unsigned char *p = (unsigned char *)&state;
  p[0] = 1;
  if (stop) leave();
  p[1] = 1;
}
