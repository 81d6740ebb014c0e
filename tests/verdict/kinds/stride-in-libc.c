// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, the size is Frama-C's, and the real one is 56.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <time.h>
int main(void) {
  EITHER(long, struct tm) a[2];
  return 1 / (int)((char *)(a + 1) - (char *)a - 56);
}
