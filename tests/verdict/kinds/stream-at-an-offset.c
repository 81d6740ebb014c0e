// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, the pointer has left its stream.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
int main(void) { return fputc('a', stdout + EITHER(0, 1)) < 0; }
