// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// Wrong: the neighbour in the same byte is written too.
struct flags { unsigned a : 1, b : 1; } flags;
/*@ assigns flags.a; */
static void raise_a(void) { flags.a = 1; flags.b = 1; }
int main(void) {
  raise_a();
  return 0;
}
