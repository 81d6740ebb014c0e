// expect: INDIRECT_CALL
#include <stdlib.h>
int d; /*@ requires d > 0; assigns d; ensures d == 1/\old(d); */ void k(void){ d = 1 / d; }
int main(void){ atexit(k); return 0; }
