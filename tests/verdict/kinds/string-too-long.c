// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
#include <string.h>
/*@ assigns \nothing; */ void f(void){ char b[2]; strcpy(b, "abc"); }
