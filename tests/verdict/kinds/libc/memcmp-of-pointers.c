// expect: safe
// flags: --level safety
// twin: WRONG
// fails: after_free
// With WRONG, it claims that a new block has another address than a freed one.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <limits.h>
#include <stdlib.h>
#include <string.h>

void after_free(void) {
  int *blocks[2];
  blocks[0] = malloc(sizeof(int));
  if (!blocks[0]) return;
  free(blocks[0]);
  blocks[1] = malloc(sizeof(int));
  if (!blocks[1]) return;
  int order = memcmp(&blocks[0], &blocks[1], sizeof blocks[0]);
  //@ assert EITHER(order <= INT_MAX, order != 0);
}
