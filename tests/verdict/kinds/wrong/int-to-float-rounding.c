// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: the nearest float to 2^55 + 2^31 + 1 is 2^55 + 2^32, not 2^55.
/*@ assigns \nothing;
    ensures \result == 36028797018963968.0; */
float approx(void) { long n = 36028799166447617L; return (float)n; }
