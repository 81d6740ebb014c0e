// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: on the last token strsep stores null in rest, and the result is 1.
#include <string.h>
/*@ requires \valid(rest) && *rest != \null && valid_string(*rest) && valid_read_string(sep);
    ensures \result == 0; */
int done(char **rest, const char *sep) { strsep(rest, sep); return *rest == 0; }
