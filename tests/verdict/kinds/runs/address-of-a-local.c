// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED|EVA_NOT_RUN
// flags: --level program --timeout 0.3
// Wrong: nothing fixes where a local lies.
int main(void) {
  char local = 0;
  return 100 / (((unsigned long)&local & 0xfff0) != 0x7770);
}
