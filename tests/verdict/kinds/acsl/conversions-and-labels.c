// expect: safe
// flags: --level safety
// twin: WRONG
// fails: halves restarted two_literals as_integers
// With WRONG, each holds only as Frama-C would misread it.
#include <stdint.h>
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ logic real one = 1; logic real two = 2; */
void halves(void) { /*@ assert one / two == EITHER(0.5, 0); */ }

void restarted(void) {
  int i = 0, again = EITHER(0, 1);
retry:
  /*@ loop invariant \at(i, LoopEntry) == 0; */
  while (i < 7) i++;
#ifdef WRONG
  if (again) { again = 0; i = 3; goto retry; }
#endif
}

/*@ requires \separated(a + (0 .. 2), b + (0 .. 2)); assigns \nothing; */
void apart(const char *a, const char *b) {}
void two_literals(void) { char own[] = "on"; apart("on", EITHER(own, "on")); }

int as_integers(void) {
  int a[2] = {0}, b[2] = {0};
  return 10 / (EITHER((uintptr_t)(a + 2) == (uintptr_t)&a[2], (uintptr_t)(a + 2) != (uintptr_t)b));
}
