// expect: proved
#include <stddef.h>
/*@ requires p == \null || \valid(p); assigns \nothing; ensures \result == (p == \null ? 0 : *p); */
int f(int *p) { const int *q = (const int *)p; return q == NULL ? 0 : *q; }
