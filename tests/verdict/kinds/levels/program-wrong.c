// expect: ALARM_NOT_VALID
// flags: --level program --precision 1
// says: index_bound
// says: division_by_zero
// says: \result < 5
// says: assigns \nothing
// says: mem_access
#include <stdlib.h>
#include "__fc_builtin.h"
int table[8], calls;
int pick(int i) { return table[i]; }
int slope(int low) { int high = low % 7; return 10 / (high - low); }
/*@ ensures \result < 5; */
int same(int x) { return x; }
/*@ assigns \nothing; */
void count(void) { calls = 1; }
int main(void) {
  int *cell = malloc(sizeof *cell);
  *cell = pick(Frama_C_interval(0, 8));
  count();
  same(Frama_C_interval(0, 5));
  return slope(Frama_C_interval(0, 100));
}
