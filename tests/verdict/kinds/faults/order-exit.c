// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `100 / n` divides by zero
// Wrong: GCC at -O0 divides before it calls need(), so f(0) traps.
#include <stdlib.h>
/*@ assigns \nothing; ensures n != 0 && \result == 0; */
unsigned need(unsigned n) { if (n == 0) exit(0); return 0; }
unsigned f(unsigned n) { return 100 / n + need(n); }
