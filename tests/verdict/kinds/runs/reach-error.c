// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// says: reach_error is called
// Wrong: the assumption leaves one value that gets there.
int __VERIFIER_nondet_int(void);
void __VERIFIER_assume(int), reach_error(void);
int main(void) {
  int x = __VERIFIER_nondet_int();
  __VERIFIER_assume(0 < x && x <= 1000);
  if (x * x == 1000000) reach_error();
  return 0;
}
