// expect: proved
// No pointer of the code reaches a ghost, and errno need be set apart only where the function uses it.
#include <errno.h>
#include <stdlib.h>
//@ ghost int calls;

/*@ requires \valid(p); assigns *p, calls; ensures *p == 1 && calls == 0; */
void beside_a_ghost(int *p) { *p = 1; /*@ ghost calls = 0; */ }

/*@ requires \valid(p) && \separated(p, &errno); assigns *p, errno; ensures \result == 1 && *p == 2; */
int set_apart(int *p) { errno = 1; *p = 2; return errno; }
