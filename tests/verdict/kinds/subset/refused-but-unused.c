// expect: proved
// function: used
// Only what the scope uses may block.
#include <math.h>
#include <stdlib.h>
#pragma GCC diagnostic ignored "-Wunused"
typedef int byte __attribute__((mode(QI)));
const long double tenth = (long double)1 / 10;
long double parse(const char *s) { return fabsl(strtold(s, 0)) + (double)tenth; }
int other(void) { byte b = __builtin_constant_p(1); return b; }
enum { ALIGNMENT = 8, EVERY_BIT = 0xffffffff };
static int cell __attribute__((aligned(ALIGNMENT), section(".bss.fast"), __used__));
/*@ assigns cell; ensures cell == 8; */
__attribute__((noinline, cold)) void used(void) { int byte = ALIGNMENT; cell = byte; }
