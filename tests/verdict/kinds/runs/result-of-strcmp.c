// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// Wrong: only the sign of the result is fixed.
#include <string.h>
int main(void) { return 100 / (strcmp("a", "b") == -1); }
