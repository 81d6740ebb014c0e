// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `*p` is read, and was never written
// Wrong: mk(1) reads the block that mk(0) got from malloc and never wrote.
#include <stdlib.h>
int sink;
/*@ requires 0 <= n <= 3; decreases n; assigns sink; allocates \result;
    ensures \result == \null || \fresh(\result, sizeof(int)); */
int *mk(int n) { if (n == 0) return malloc(sizeof(int)); int *p = mk(n - 1); if (p) sink = *p; return p; }
