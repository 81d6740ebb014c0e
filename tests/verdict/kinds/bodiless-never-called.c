// expect: proved
#include <stdlib.h>
int sensor(void);
/*@ requires x > -99; assigns \nothing; ensures \result == \abs(x); */
int f(int x) { return abs(x); }
