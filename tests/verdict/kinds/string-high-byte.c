// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
const char text[] = "\xff";
/*@ assigns \nothing; ensures \result == 255; */
int first(void) { return text[0]; }
