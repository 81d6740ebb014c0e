// expect: ASSUMED_CALLEE_CONTRACT
// expect 33: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: strtoimax is given a null string.
#include <inttypes.h>
#include <errno.h>
void nothing(void) { char *end = 0; strtoimax(0, &end, 10); }
