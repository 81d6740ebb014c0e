// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: printed formatted
// With WRONG, a count is stored into the text that is printed, or into the output.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>

signed char count;
volatile int in;

void printed(void) {
  char b[2] = {'a', 0};
  printf("x%hhn%s", EITHER(&count, (signed char *)&b[1]), b);
}

void formatted(void) {
  char b[4];
  snprintf(b, 4, "abc%hhn", EITHER(&count, (signed char *)b));
}

int main(void) { in ? printed() : formatted(); }
