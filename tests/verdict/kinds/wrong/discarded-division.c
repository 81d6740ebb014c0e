// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: (void)(a / b) divides by zero; the kernel drops the expression.
/*@ assigns \nothing; */
void f(int a, int b){ (void)(a / b); }
