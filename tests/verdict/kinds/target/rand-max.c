// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// says: signed_overflow
// Wrong: RAND_MAX is 2147483647 in glibc.
#include <stdlib.h>
int f(void) { return rand() * 2; }
