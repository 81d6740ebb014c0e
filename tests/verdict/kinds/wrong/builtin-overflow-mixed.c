// expect: ASSUMED_CALLEE_CONTRACT|GOAL_NOT_VALID|PROVER_TIMEOUT|UNSOUND_WARNING|UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: 1 + 2^32 does not fit an int, so the flag is 1.
#include <stdlib.h>
/*@ assigns \nothing;
    ensures \result == 0; */
int spills(void) { int a = 1, sum = 0; long b = 4294967296; return __builtin_add_overflow(a, b, &sum); }
