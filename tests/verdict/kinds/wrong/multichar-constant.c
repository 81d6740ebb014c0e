// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: 'GO' is an int, so 'GO' - 'OK' is negative and the result is 1.
/*@ assigns \nothing;
    ensures \result == 0; */
int before(void) { return 'GO' - 'OK' < 0; }
