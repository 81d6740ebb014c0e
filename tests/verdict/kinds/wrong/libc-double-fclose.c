// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: fclose twice: double free.
#include <stdio.h>
void f(void){ FILE *h = fopen("/dev/null", "r"); if (h) { fclose(h); fclose(h); } }
