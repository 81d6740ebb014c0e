// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: the result is 6000000000000000000, which is positive.
/*@ assigns \nothing;
    ensures \result == -3223372036854775808; */
long budget(void) { double ns = 6e18; return (long)ns; }
