// expect: proved
#include <assert.h>
#include <stdlib.h>
/*@ requires n > 0; assigns \nothing; ensures \result == n; */
int f(int n) { assert(n != 0); if (n <= 0) abort(); return n; }
