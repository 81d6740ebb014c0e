// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: writes to strerror's read-only string.
#include <string.h>
void f(void){ char *s = strerror(1); s[0] = 0; }
