// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: the compiled branch under __GLIBC__ breaks the postcondition.
#include <stdlib.h>
/*@ assigns \nothing; ensures \result == 1; */
int f(void){
#ifdef __GLIBC__
 return 0;
#else
 return 1;
#endif
}
