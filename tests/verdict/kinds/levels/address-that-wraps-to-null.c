// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the sum may be 0.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdint.h>

int x;
volatile unsigned long in;

int main(void) {
  char *p = (char *)((uintptr_t)&x + in);
  return p ? 0 : 1 / (x + EITHER(1, 0));
}
