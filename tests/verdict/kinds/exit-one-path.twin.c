// Corrected: the precondition excludes the exit.
#include <stdlib.h>
/*@ requires n > 0; assigns \nothing; ensures \result > 0; */
int f(int n) { if (n <= 0) exit(1); return n; }
