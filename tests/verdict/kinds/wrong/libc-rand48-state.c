// expect: ASSUMED_CALLEE_CONTRACT
// flags: --level safety
// Wrong: nrand48 updates the caller's state, so the first word changes.
#include <stdlib.h>
/*@ ensures \result == 1; */
int word(void) { unsigned short st[3] = { 1, 2, 3 }; nrand48(st); return st[0]; }
