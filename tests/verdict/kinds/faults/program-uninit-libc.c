// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `b` is read, and was never written
// Wrong: When in is 0, a is never written, and its copy b is read.
#include <string.h>
volatile int in;
int main(void) { int a, b; if (in) a = 1; memcpy(&b, &a, sizeof a); return b > 0; }
