// expect: safe
// flags: --level safety
// twin: WRONG
// fails: stays_finite
// With WRONG, a double just above the greatest float is said to convert to an infinity, as an axiom of WP has it.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <float.h>

/*@ requires \is_finite(x) && FLT_MAX < x <= FLT_MAX + 1e25; assigns \nothing;
    ensures EITHER(x > 0, \is_infinite((float)x)); */
void stays_finite(double x) {}

/*@ requires \is_finite(f); assigns \nothing; ensures \is_finite(\result); */
double widens(float f) { return f; }
