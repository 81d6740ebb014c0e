// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: the noreturn function returns.
/*@ assigns \nothing; */
__attribute__((noreturn)) void stop(void) { }
/*@ assigns \nothing; ensures \result == 1; */
int f(int k) { if (k) { stop(); return 2; } return 1; }
