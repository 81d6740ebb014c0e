// expect: UNSUPPORTED_CONSTRUCT
// says: _overflow is not modelled
// Wrong: 1 + 2^32 does not fit an int.
#include <stdlib.h>
/*@ assigns \nothing;
    ensures \result == 0; */
int spills(void) { int a = 1, sum = 0; long b = 4294967296; return __builtin_add_overflow(a, b, &sum); }
