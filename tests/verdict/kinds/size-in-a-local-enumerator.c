// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, glibc's structure is larger than Frama-C's.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <time.h>

int f(EITHER(int, struct tm) *p) {
  enum { SIZE = sizeof *p };
  char bytes[40] = {0};
  return bytes[SIZE];
}
