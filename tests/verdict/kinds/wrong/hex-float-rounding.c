// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: the literal is above the midpoint, so it rounds up to 2 + 2^-22.
/*@ assigns \nothing;
    ensures \result == 2.0; */
float unit(void) { return 0x2.00000200000000004p0f; }
