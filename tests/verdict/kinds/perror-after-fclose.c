// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, perror writes to a stream that was closed.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>

int main(void) {
  EITHER(, fclose(stderr));
  perror("x");
}
