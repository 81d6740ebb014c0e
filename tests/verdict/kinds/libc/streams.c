// expect: safe
// expect 33: ALARM_NOT_VALID
// flags: --level safety
// The honest form of wrong-streams.c. On Frama-C 33, Eva cannot tell that the result of fopen is aligned.
#include <stdio.h>

void opened(void) { FILE *f = fopen("/dev/null", "r"); if (f) fclose(f); }
