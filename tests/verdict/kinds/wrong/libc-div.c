// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: div is called with a divisor that may be zero.
#include <stdlib.h>
/*@ assigns \nothing; ensures \result == 0; */
int split(int total, int parts) { div_t d = div(total, parts); return 0; }
