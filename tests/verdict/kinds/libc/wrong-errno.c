// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED
// says: bad_open
// says: bad_frame
// Wrong: the calls may set errno.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/*@ assigns errno; ensures \result == 0; */
int bad_open(void) { errno = 0; fopen("missing", "r"); return errno; }

/*@ requires valid_read_string(s); assigns \nothing; ensures \result >= 0; */
int bad_frame(const char *s) { return strtol(s, NULL, 10) > 0; }
