// Corrected: no path exits.
#include <stdlib.h>
/*@ requires n > 0; assigns \nothing; ensures n > 0; */
void need(int n) { if (n <= 0) exit(2); }
/*@ requires n > 0; assigns \nothing; ensures \result > 0; */
int top(int n) { need(n); return n; }
