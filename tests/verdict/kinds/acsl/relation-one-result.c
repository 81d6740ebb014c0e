// expect: safe
// flags: --level safety
// These functions of libc only compute, so a call that is written twice has one result.
#include <ctype.h>
#include <stdlib.h>

/*@ requires 0 <= c < 128; assigns \nothing; */
int is_far_digit(int c) { return isdigit(c) && abs(c - '0') > 3; }

/*@ relational \forall int c; \callpure(is_far_digit, c) == \callpure(is_far_digit, c); */
