// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, one past an array may be where the next one starts.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdint.h>
/*@ requires \valid(a) && \valid(b) && \base_addr(a) != \base_addr(b);
    ensures \result == 0; */
int f(int *a, int *b) {
  uintptr_t past = (uintptr_t)(a + 1), start = (uintptr_t)b;
  return start == EITHER(0, past);
}
