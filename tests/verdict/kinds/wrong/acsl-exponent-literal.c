// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: 1e6 is a million, so x may be far above 2; WP reads 1e6 as 1.6.
/*@ requires 0 <= x <= 1e6;
    assigns \nothing;
    ensures \result == x && \result < 2; */
int small(int x) { return x; }
