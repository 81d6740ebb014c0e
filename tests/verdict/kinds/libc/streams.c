// expect: safe
// flags: --level safety
// The honest form of wrong-streams.c.
#include <stdio.h>

void opened(void) { FILE *f = fopen("/dev/null", "r"); if (f) fclose(f); }
