// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `a[0]` reads the text that strerror gave after a later call has replaced it
// Wrong: glibc frees the first text at the second call, so a[0] reads a freed block.
#include <string.h>
int main(void) { char *a = strerror(1000); char *b = strerror(2000); return a[0] == b[0]; }
