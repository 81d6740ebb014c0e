// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: div(a, 0) traps.
#include <stdlib.h>
int f(int a, int b){ div_t r = div(a, b); return 0; }
