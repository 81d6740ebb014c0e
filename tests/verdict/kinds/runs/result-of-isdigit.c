// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// Wrong: a true answer may be any number but zero.
#include <ctype.h>
#include "__fc_builtin.h"
int main(void) {
  char counts[2] = {0};
  return counts[isdigit(Frama_C_interval(0, 127))];
}
