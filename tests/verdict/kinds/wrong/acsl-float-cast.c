// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: (float)123456789.0 is 123456792, so the result is not equal to it; the kernel drops the cast.
/*@ assigns \nothing;
    ensures \result == (float)123456789.0; */
int ticks(void) { return 123456789; }
