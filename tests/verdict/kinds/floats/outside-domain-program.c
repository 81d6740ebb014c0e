// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level program
// Wrong: one input in eleven has no root.
#include "__fc_builtin.h"
#include <math.h>
int main(void) { return (int)sqrt(Frama_C_interval(-1, 9)); }
