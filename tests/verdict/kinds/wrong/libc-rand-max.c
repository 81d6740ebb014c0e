// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: rand() * 2 overflows: RAND_MAX is 2147483647 in glibc.
#include <stdlib.h>
int f(void){ return rand() * 2; }
