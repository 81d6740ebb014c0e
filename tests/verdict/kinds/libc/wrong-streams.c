// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety --no-cross-check
// fails: freed resized freed_elsewhere closed_block closed_later copied freed_array
// Wrong: a stream is given to free, or fclose is given what fopen did not return.
#include <stdio.h>
#include <stdlib.h>

void freed(void) { FILE *f = fopen("/dev/null", "r"); if (f) free(f); }
void resized(void) { FILE *f = fopen("/dev/null", "r"); if (f) free(realloc(f, 8)); }

/*@ requires \freeable(p); assigns \nothing; frees p; */
static void release(void *p) { free(p); }
void freed_elsewhere(void) { FILE *f = fopen("/dev/null", "r"); if (f) release(f); }

void closed_block(void) { FILE *f = malloc(256); if (f) fclose(f); }
void closed_later(void) { void *p = calloc(1, 256); if (p) fclose(p); }
void copied(void) { FILE *f = fopen("/dev/null", "r"); if (f) { FILE g = *f; fclose(&g); } }
void freed_array(void) { int n = 4; char a[n]; free(a); }
