// expect: PROPERTY_DISPROVED
// flags: --want runs
// says: `ensures \result == 0` is false
// Wrong: A failed malloc sets errno to ENOMEM, so f(SIZE_MAX) returns 12.
#include <stdlib.h>
#include <errno.h>
/*@ assigns errno; ensures \result == 0; */
int f(size_t n) { errno = 0; char *p = malloc(n); int e = errno; free(p); return e; }
