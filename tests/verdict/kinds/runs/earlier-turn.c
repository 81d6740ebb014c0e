// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// says: after its life has ended
// Wrong: the pointer leads to the local of the turn before.
#include "__fc_builtin.h"
int main(void) {
  int *kept = 0, sum = 0;
  for (int i = 0; i < 2; i++) {
    int local = i;
    if (kept && Frama_C_interval(0, 1)) sum += *kept;
    kept = &local;
  }
  return sum;
}
