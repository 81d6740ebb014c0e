// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `10 / count` divides by zero
// Wrong: f(&count, 1) meets the precondition and divides by zero.
#include <string.h>
int count;
/*@ requires 1 <= n <= 100 && \valid(p + (0 .. n - 1)); */
int f(int *p, size_t n) { count = 1; memset(p, 0, n * sizeof(int)); return 10 / count; }
