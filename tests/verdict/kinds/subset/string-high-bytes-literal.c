// expect: proved
// expect 25: GOAL_NOT_VALID | PROVER_TIMEOUT
// flags: --machdep arm32
// The characters of a literal are unknown to WP on Frama-C 25.
/*@ assigns \nothing; ensures \result == 233; */
int literal(void) { return "\351"[0]; }
