// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `t[9]` is out of bounds: the index is 9, and the array has 1 elements
// Wrong: t[9] is written whenever calloc succeeds.
#include <stdlib.h>
int *g;
/*@ assigns g; allocates g; ensures g == \null || (\let q = g; \old(*q) == 0 && *q == 5); */
void mk(void) { int *p = calloc(1, sizeof *p); if (p) *p = 5; g = p; }
void f(void) { mk(); int t[1]; if (g) t[9] = 0; }
