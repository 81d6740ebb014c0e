// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// Wrong: one more space in the string makes the divisor zero.
/*@ assigns \nothing; */
int f(void) { return 100 / (int)(sizeof("a  b") - 5); }
