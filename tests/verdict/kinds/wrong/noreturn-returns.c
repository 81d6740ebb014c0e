// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: a _Noreturn function returns.
_Noreturn void die(int x){ }
/*@ ensures \result == 1; */
int f(int x){ if (x) die(x); return 1; }
