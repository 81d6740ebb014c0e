// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// says: divides by zero
// Wrong: one input in four thousand million divides by zero.
unsigned nondet_unsigned(void);
int main(void) {
  unsigned x = nondet_unsigned(), hash = (x ^ (x >> 7)) * 2654435761u;
  return 100 / (hash != 0xdeadbeef);
}
