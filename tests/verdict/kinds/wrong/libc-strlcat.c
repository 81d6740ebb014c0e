// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: strlcat returns the old length of path plus that of tail, not the new length plus it.
#include <string.h>
/*@ requires valid_string(path) && valid_read_string(tail) && \valid(path + (0 .. 63));
    requires strlen(path) < 8 && 0 < strlen(tail) < 8;
    requires \separated(path + (0 .. 64), tail + (0 .. 64));
    assigns path[0 .. 64];
    ensures \result == strlen(path) + strlen(tail); */
size_t extend(char *path, const char *tail) { return strlcat(path, tail, 64); }
