// expect: safe
// flags: --level safety
#include <math.h>
/*@ requires 1 <= a <= 9; */
int mixed(int a) { return (int)(sqrt(a) + log(a) + pow(a, 2.0) + exp(a) + fmod(a, 2.0)); }
