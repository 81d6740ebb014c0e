// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: strsep overwrites the comma with a terminator.
#include <string.h>
/*@ ensures \result == ','; */
int cut(void) { char line[4] = "a,b"; char *rest = line; strsep(&rest, ","); return line[1]; }
