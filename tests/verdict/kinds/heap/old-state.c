// expect: proved
// A function that allocates may read the old state through its parameters.
#include <stdlib.h>

/*@ predicate copied{A, B}(int *from, int *to) = \at(*to, B) == \at(*from, A); */

/*@ requires \valid_read(from); assigns \nothing; allocates \result;
    ensures \result == \null || (*\result == \old(*from) && copied{Old, Here}(from, \result));
    ensures \forall int *q; \valid{Pre}(q) && q == from ==> *q == \old(*q); */
int *clone(int *from) { int *p = malloc(sizeof *p); if (p) *p = *from; return p; }
