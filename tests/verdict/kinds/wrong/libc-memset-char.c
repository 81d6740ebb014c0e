// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: for a value of 128 or more the char is negative, so the result is not the value.
#include <string.h>
/*@ requires \valid(b + (0 .. 3)) && 0 <= shade <= 255; assigns b[0 .. 3];
    ensures \forall integer k; 0 <= k < 4 ==> b[k] == shade;
    ensures \result == shade; */
int paint(char *b, int shade) { memset(b, shade, 4); return b[0]; }
