// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// says: was never written
// Wrong: one input leaves the cell unwritten.
#include "__fc_builtin.h"
int main(void) {
  int cells[4], at = Frama_C_interval(0, 100000);
  for (int i = 0; i < 4; i++) if (at != 77777 + i) cells[i] = i;
  return cells[2];
}
