// expect: safe
// flags: --level safety
// twin: WRONG
// fails: again
// With WRONG, a turn of the loop that passes outside its braces frees the block that the next turn writes.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>

void again(int n) {
  int *p = malloc(sizeof *p);
  if (!p) return;
turn:
  /*@ loop assigns n, *p; */
  while (n > 0) { n--; *p = n; if (n % 2) goto out; }
  return;
out:
  EITHER(*p = 0, free(p));
  goto turn;
}
