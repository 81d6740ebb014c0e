// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, a bit-field that is promoted to int is printed as a long.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
struct { long small : 3; } flags = { -1 };
int main(void) { return printf(EITHER("%d", "%ld"), flags.small) < 0 || printf("%ld", (long)flags.small) < 0; }
