// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety --want wp --no-cross-check
// says: reads of b, given b
// fails: prefix
// Wrong: the array is a string and also has three valid cells, but printf reads cells that were never written.
#include <stdio.h>

void prefix(void) { char b[8]; b[7] = 0; printf("%.3s", b); }
