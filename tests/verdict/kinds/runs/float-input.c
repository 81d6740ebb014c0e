// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED|EVA_NOT_RUN
// flags: --level program --timeout 0.3
// Wrong: one float that no run tries divides by zero.
float nondet_float(void);
int main(void) { return 100 / (nondet_float() != 0.3125f * 77); }
