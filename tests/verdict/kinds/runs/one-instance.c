// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// says: is false
// Wrong: the last product wraps.
int main(void) {
  unsigned char b[17];
  for (int i = 0; i < 17; i++) b[i] = 17 * i;
  //@ assert \forall integer i; 0 <= i < 17 ==> b[i] == 17 * i;
  return b[0];
}
