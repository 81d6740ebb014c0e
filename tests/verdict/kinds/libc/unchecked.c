// expect: ASSUMED_CALLEE_CONTRACT
// unsanitized: no sanitizer watches syslog
// says: nrand48
// says: syslog
// says: printf
// Wrong: nrand48 changes its state, and the tag has no terminator. Nothing is known of the format.
#include <stdio.h>
#include <stdlib.h>
#include <syslog.h>

/*@ ensures \result == 1; */
int word(void) { unsigned short state[3] = { 1, 2, 3 }; nrand48(state); return state[0]; }

void note(void) { char tag[2] = { 'o', 'k' }; syslog(LOG_INFO, "%s", tag); }

/*@ requires valid_read_string(format); */
void say(const char *format) { printf(format, 1); }
