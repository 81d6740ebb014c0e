// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `(p + len) >= end` uses a pointer that has left its object
// Wrong: p + len wraps, the bounds test passes, and the store is outside buf.
#include <stddef.h>
volatile size_t in = (size_t)-4096;
char buf[16];
int main(void) { size_t len = in; char *p = buf, *end = buf + 16; if (p + len >= end) return 0; p[len] = 1; return 1; }
