// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// Wrong: the fault lies beyond the turns that any search follows.
unsigned nondet_unsigned(void);
int main(void) {
  unsigned turns = 0;
  while (nondet_unsigned() == turns * 7919u) turns++;
  return 100 / (turns != 100000);
}
