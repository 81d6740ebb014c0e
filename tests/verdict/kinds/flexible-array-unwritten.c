// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the callee may read a cell that was never written.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
struct list { int n; int d[]; };

/*@ requires 0 <= i < 2 && \valid_read(p->d + (0 .. 1));
    assigns \nothing; */
static int at(struct list *p, int i) { return p->d[i]; }

/*@ requires 0 <= i < 2; */
int f(int i, int skip) {
  struct list *p = malloc(12);
  if (!p) return 0;
  p->n = 1;
  p->d[0] = 1;
  if (EITHER(1, !skip)) p->d[1] = 1;
  int r = at(p, i);
  free(p);
  return r;
}
