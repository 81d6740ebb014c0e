// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety --want wp
// fails: root
// fails: logarithm
// fails: sometimes
// fails: power
// fails: remainder_of
// fails: with_errno
// fails: unordered
// Wrong: each converts a NaN or an infinity to int, or divides by what errno makes zero.
#include <errno.h>
#include <math.h>
int root(void) { return (int)sqrt(-3.0); }
int logarithm(void) { return (int)logf(0.0f); }
/*@ requires -1 <= a <= 9; */
int sometimes(int a) { return (int)sqrt(a); }
int power(void) { return (int)pow(10.0, 400.0); }
int remainder_of(void) { return (int)fmod(1.0, 0.0); }

int with_errno(void) {
  errno = 0;
  sqrt(-1.0);
  return (int)(1.0 / (errno - EDOM));
}

/*@ ensures \result == 1; */
int unordered(void) {
  double y = log2(-1.0);
  return (y < 1) + (y >= 1);
}
