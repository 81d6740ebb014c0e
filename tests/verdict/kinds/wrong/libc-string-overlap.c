// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: strcat's arguments overlap.
#include <string.h>
/*@ requires valid_string(s) && strlen(s) < 8 && \valid(s + (0 .. 31)); assigns s[0 .. 31];
    ensures strlen(s) == 2 * \old(strlen(s)); */
void doubled(char *s) { strcat(s, s); }
