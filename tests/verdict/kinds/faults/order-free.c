// expect: PROPERTY_DISPROVED
// flags: --level safety --want runs
// says: `requires \valid_read(p)` is false in this call of get
// Wrong: C may call drop before get, which then reads a freed block.
#include <stdlib.h>
/*@ requires \valid_read(p); assigns \nothing; */
int get(int *p) { return *p; }
/*@ requires \freeable(p); assigns \nothing; frees p; */
int drop(int *p) { free(p); return 0; }
int f(void) { int *p = calloc(1, sizeof *p); if (!p) return 0; return get(p) | drop(p); }
