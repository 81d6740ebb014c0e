// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: free is given the stream from line 7, which belongs to the C library
// Wrong: A stream from fopen is given to free, which C leaves undefined.
#include <stdlib.h>
#include <stdio.h>
void f(void) { FILE *h = fopen("/dev/null", "r"); if (h) free(h); }
