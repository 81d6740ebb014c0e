// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: free is given the 8-byte block from line 6, which was already freed
// Wrong: glibc's realloc(p, 0) frees p and returns null, so p is freed twice.
#include <stdlib.h>
int main(void) { int *p = malloc(8); if (!p) return 0; int *q = realloc(p, 0); if (!q) free(p); return 0; }
