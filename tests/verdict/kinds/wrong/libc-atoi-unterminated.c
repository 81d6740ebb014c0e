// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: atoi reads past a buffer with no null character.
#include <stdlib.h>
int f(void){ char d[2] = {'1','2'}; return atoi(d); }
