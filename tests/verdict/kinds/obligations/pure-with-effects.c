// expect: safe
// flags: --level safety
// twin: WRONG
// fails: fresh sample
// With WRONG, each is declared to have no effect, and allocates or reads a device.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
volatile int level;

EITHER(, __attribute__((const))) int *fresh(void) { return malloc(sizeof(int)); }
EITHER(, __attribute__((pure))) int sample(void) { return level; }
