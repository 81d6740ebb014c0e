// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
/*@ assigns \nothing; ensures \result == x % 4; */
int low(int x) { return x & 3; }
