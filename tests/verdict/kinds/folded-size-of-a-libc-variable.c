// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, the copy overruns, as glibc has a larger structure than Frama-C.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
#include <sys/stat.h>

int main(void) {
  EITHER(long long, struct stat) status;
  static char bytes[sizeof status];
  char copy[100];
  memcpy(copy, bytes, sizeof bytes);
}
