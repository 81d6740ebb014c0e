// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
/*@ assigns \nothing; ensures \result == 0; */
int first(void) { const char *s = "abc"; return s[0]; }
