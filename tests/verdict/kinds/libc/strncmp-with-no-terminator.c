// expect: safe
// flags: --level safety
// twin: WRONG
// fails: compare
// With WRONG, two arrays that differ are called equal.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>

/*@ requires \valid_read(a + (0 .. 1)) && \valid_read(b + (0 .. 1));
    requires \initialized(a + (0 .. 1)) && \initialized(b + (0 .. 1));
    requires a[0] == 1 && b[0] == 2 && strlen(a) == -1 && strlen(b) == -1; */
void compare(const char *a, const char *b) {
  int r = strncmp(a, b, 1);
  //@ assert EITHER(r != 0, r == 0);
}
