// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED
// flags: --no-cross-check
// fails: with_malloc with_calloc with_realloc with_free unlisted
// Wrong: an allocator may set errno.
#include <errno.h>
#include <stdlib.h>

/*@ assigns errno; ensures \result == 0; */
int with_malloc(size_t n) { errno = 0; char *p = malloc(n); int e = errno; free(p); return e; }

/*@ assigns errno; ensures \result == 0; */
int with_calloc(size_t n) { errno = 0; char *p = calloc(n, 1); int e = errno; free(p); return e; }

/*@ assigns errno; ensures \result == 0; */
int with_realloc(size_t n) { errno = 0; char *p = realloc(0, n); int e = errno; free(p); return e; }

/*@ requires \freeable(p); assigns errno; frees p; ensures errno == 0; */
void with_free(char *p) { errno = 0; free(p); }

/*@ assigns \nothing; */
void unlisted(size_t n) { free(malloc(n)); }
