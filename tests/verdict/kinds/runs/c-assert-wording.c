// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// cause: wrong
// reason: `assert(a > b + 1)` fails
// Wrong: a may be 4, and b 3.
#include <assert.h>
#include "__fc_builtin.h"
int main(void) {
  int a = Frama_C_interval(4, 99), b = Frama_C_interval(0, 3);
  assert(a > b + 1);
  return 0;
}
