// expect: safe_from_entry
// flags: --level program --entry harness --precision 0
// Eva shows the precondition and the index; only WP knows that the difference is not zero, and proves the frame.
#include "__fc_builtin.h"
int table[8];
/*@ requires 0 <= low < 1000000; assigns \nothing; */
int slope(int low, int i) { int high = low + 2; return table[i] / (high - low); }
int harness(void) {
  int low = Frama_C_interval(0, 999999);
  return slope(low, Frama_C_interval(0, 7));
}
