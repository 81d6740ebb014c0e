// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: the floor of 6.999999999999999999999 is 6.
/*@ assigns \nothing;
    ensures \result == \floor(6.999999999999999999999); */
int days(void) { return 7; }
