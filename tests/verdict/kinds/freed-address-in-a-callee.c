// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the new block may lie where the freed one did.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
/*@ requires EITHER(\valid_read(a) && \valid_read(b), \true);
    assigns \nothing;
    ensures \result == (a == b ? 1 : 0); */
static int same(int *a, int *b) { return a == b; }

/*@ ensures \result == 0; */
int f(void) {
  int *p = malloc(sizeof *p);
  if (!p) return 0;
  EITHER(, free(p));
  int *q = malloc(sizeof *q);
  if (!q) return 0;
  int answer = same(p, q);
  free(q);
  return answer;
}
