// expect: safe
// flags: --level safety
// twin: WRONG
// fails: shrunk grown
// With WRONG, one writes past the smaller block, and the other reads a cell that is new.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
struct vector { int count; int cells[]; };

void shrunk(void) {
  struct vector *old = malloc(sizeof *old + 16);
  if (!old) return;
  struct vector *v = realloc(old, sizeof *v + 4);
  if (v) v->cells[EITHER(0, 2)] = 1;
}

int grown(void) {
  struct vector *old = malloc(sizeof *old + 8);
  if (!old) return 0;
  old->count = 2;
  old->cells[1] = 5;
  struct vector *v = realloc(old, sizeof *v + 16);
  return v ? 10 / v->cells[EITHER(1, 3)] / v->count : 0;
}
