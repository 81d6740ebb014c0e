// Corrected: errno is cleared after each allocator, and is in each frame.
#include <errno.h>
#include <stdlib.h>

/*@ assigns errno; ensures \result == 0; */
int with_malloc(size_t n) { char *p = malloc(n); errno = 0; int e = errno; free(p); return e; }

/*@ assigns errno; ensures \result == 0; */
int with_calloc(size_t n) { char *p = calloc(n, 1); errno = 0; int e = errno; free(p); return e; }

/*@ assigns errno; ensures \result == 0; */
int with_realloc(size_t n) { char *p = realloc(0, n); errno = 0; int e = errno; free(p); return e; }

/*@ requires \freeable(p); assigns errno; frees p; ensures errno == 0; */
void with_free(char *p) { free(p); errno = 0; }

/*@ assigns errno; */
void unlisted(size_t n) { free(malloc(n)); }
