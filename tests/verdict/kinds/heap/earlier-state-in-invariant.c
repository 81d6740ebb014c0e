// expect: safe
// flags: --level safety
// twin: WRONG
// fails: fill
// With WRONG, the invariant speaks of a block before it was made, and would be contradictory to WP.
#include <stdlib.h>
#ifdef WRONG
#define MORE !same{Pre,Here}(p)
#else
#define MORE *p == 1
#endif
/*@ predicate same{A,B}(int *q) = \at(*q, A) == \at(*q, B); */
/*@ requires \valid_read(given); */
int fill(int *given) {
  int *p = 0, i = 0;
  /*@ loop invariant 0 <= i <= 3 && same{Pre,Here}(given);
      loop invariant i > 0 ==> \valid(p) && MORE;
      loop assigns i, p; */
  for (; i < 3; i++) {
    p = calloc(1, sizeof *p);
    if (!p) return 0;
    *p = 1;
  }
  return i;
}
