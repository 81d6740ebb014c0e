// expect: ASSUMED_CALLEE_CONTRACT
#include <stdlib.h>
/*@ ensures \result < 50; */
int abs(int j);
/*@ requires x > -99; assigns \nothing; ensures \result < 50; */
int f(int x) { return abs(x); }
