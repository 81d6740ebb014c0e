// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong with --machdep ppc_32, where char is unsigned: '\351' is 233.
// flags: --machdep ppc_32
/*@ assigns \nothing; ensures \result == -23; */
int acute(void) { return '\351'; }
