// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
/*@ assigns \nothing; ensures \result == x / 2; */
int halve(int x) { return x >> 1; }
