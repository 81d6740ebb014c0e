// expect: proved
#include <errno.h>
/*@ assigns errno; ensures \result == -1; */
int fail(void) { errno = EINVAL; return -1; }
