// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// Wrong: it holds for every value that a run tries, and not for all.
int main(void) {
  //@ assert \forall integer i; i * i != 1000000;
  return 0;
}
