// expect: MAY_EXIT
// function: top
#include <stdlib.h>
/*@ assigns \nothing; exits \true; ensures n > 0; */
void need(int n) { if (n <= 0) exit(2); }
/*@ assigns \nothing; exits \true; ensures \result > 0; */
int top(int n) { need(n); return n; }
