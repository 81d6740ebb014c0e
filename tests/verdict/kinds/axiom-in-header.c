// expect: ASSUMED_VALID
#include "axiom-in-header.h"
/*@ assigns \nothing; ensures \result == weight(x); */
int f(int x) { return x; }
