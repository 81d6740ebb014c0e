// Wrong: the path that exits breaks the frame.
#include <stdlib.h>
int nondet_int(void);
int g;
/*@ assigns \nothing; */
void f(int c) { if (c) { g = 1; exit(0); } }
int main(void) { f(nondet_int()); return 0; }
