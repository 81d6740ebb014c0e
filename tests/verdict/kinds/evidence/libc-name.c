// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// Wrong: the edited body of a function with a name of libc's must not be proved from the cache.
#include <stdlib.h>
int abs(int j) { return j > 0 ? -j : j; }
