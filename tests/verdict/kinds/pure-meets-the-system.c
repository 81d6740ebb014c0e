// expect: safe
// flags: --level safety
// twin: WRONG
// fails: removes now
// With WRONG, a pure function removes a file, or reads the clock.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
#include <time.h>

EITHER(, __attribute__((pure))) int removes(void) { return remove("x"); }
EITHER(, __attribute__((pure))) int now(void) { return time(0) > 0; }
