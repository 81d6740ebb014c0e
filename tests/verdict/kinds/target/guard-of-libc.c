// expect: UNSOUND_WARNING
// says: do not both read
// Wrong: the compiled program divides by zero.
#include <stdlib.h>
static int divisor;
/* glibc's <stdlib.h> has this guard too, so the compiler skips the initialiser. */
#ifndef _STDLIB_H
#define _STDLIB_H
static int divisor = 1;
#endif

/*@ assigns \nothing; */
int main(void) { return 1 / divisor - 1; }
