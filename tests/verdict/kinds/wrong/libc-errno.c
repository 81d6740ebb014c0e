// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: fopen of a missing file sets errno, so the division is by zero.
#include <stdio.h>
#include <string.h>
#include <errno.h>
/*@ requires valid_read_string(path); assigns errno; ensures \result == 10; */
int probe(const char *path) { errno = 0; fopen(path, "r"); return 20 / (ENOENT - errno); }
