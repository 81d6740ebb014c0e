// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: the digits have no terminator, so atol reads past the array.
#include <stdlib.h>
/*@ assigns \nothing; */
void configure(void) { char digits[2] = { '8', '0' }; long port = atol(digits); }
