// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level program --precision 0
// Wrong: WP's proof of the division rests on a precondition that the call breaks.
#include "__fc_builtin.h"
/*@ requires low < high && 0 <= low && high < 100; */
int slope(int low, int high) { return 10 / (high - low); }
int (*hook)(int, int) = slope;
int main(void) { return hook(Frama_C_interval(0, 9), Frama_C_interval(0, 9)); }
