// expect: safe
// flags: --level safety
// twin: WRONG
// fails: f
// With WRONG, an invariant reads a new block in the state before the loop.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>

int f(void) {
  int *p = 0;
  /*@ loop invariant 0 <= i <= 3;
      loop invariant p == \null || (\valid(p) && \initialized(p) && !\valid{LoopEntry}(p) && \freeable(p));
      loop invariant p != \null ==> EITHER(*p == 4, \at(*\at(p, LoopCurrent), LoopEntry) == 0);
      loop assigns i, p; */
  for (int i = 0; i < 3; i++) {
    p = calloc(1, sizeof *p);
    if (p) *p = EITHER(4, 5);
  }
  return p ? 10 / (*p - 5) : 0;
}
