// expect: ALARM_NOT_VALID
// flags: --level safety --machdep gcc_x86_32 --want runs
// says: where the format asks for
// Wrong: %lld is given an int constant, so on a 32-bit target %s reads another slot (C17 7.21.6.1p9).
#include <stdio.h>
int main(void) {
  printf("%lld %s\n", 1, "a");
  return 0;
}
