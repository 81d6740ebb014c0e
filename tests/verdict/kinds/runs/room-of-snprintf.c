// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, snprintf is promised more room than there is, though it writes less.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
int main(void) { char b[8]; snprintf(b, EITHER(8, 64), "%d", 5); return 0; }
