// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `a[i]` is out of bounds: the index is 500000, and the array has 2 elements
// Wrong: a[i] may be read before clear() zeroes i; GCC does so.
#include <string.h>
int a[2];
int clear(int *p) { memset(p, 0, sizeof *p); return 0; }
int main(void) { int i = 500000; return a[i] + clear(&i); }
