// expect: MAY_EXIT
#include <stdlib.h>
/*@ assigns \nothing; ensures \result > 0; */
int f(int n) { if (n <= 0) exit(1); return n; }
