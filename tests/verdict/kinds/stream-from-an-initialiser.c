// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, libc did not open the stream.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
static FILE mine;
static FILE *const stream = &mine;
int f(void) { return fgetc(EITHER(stdin, stream)); }
