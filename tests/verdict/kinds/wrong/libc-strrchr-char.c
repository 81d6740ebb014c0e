// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: for c of 128 or more strrchr finds a negative char, so the result is not c.
#include <string.h>
/*@ requires valid_read_string(s) && 0 <= c <= 255 && strchr(s, c); assigns \nothing; ensures \result == c; */
int last(const char *s, int c) { return *strrchr(s, c); }
