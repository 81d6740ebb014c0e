// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, a compiler merges two calls that give different numbers.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
EITHER(, __attribute__((pure))) int draw(void) { return rand(); }
