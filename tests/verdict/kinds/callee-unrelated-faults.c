// expect: proved
// function: top
#include <stdlib.h>
void port(void);
/* @ ensures \result == 1; */
int draft(int *p) { /*@ admit \false; */ while (*p) port(); *(char *)p = 1; abort(); }
/*@ assigns \nothing; ensures \result == 2; */
int top(void) { return 2; }
