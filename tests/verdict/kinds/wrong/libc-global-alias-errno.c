// expect: MEMORY_MODEL_HYPOTHESIS
// flags: --level safety
// Wrong: p may be &errno, and then the result is 2.
#include <errno.h>
/*@ requires \valid(p); ensures \result == 1; */
int f(int *p){ errno = 1; *p = 2; return errno; }
