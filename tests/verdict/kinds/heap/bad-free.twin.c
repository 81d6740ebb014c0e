// Corrected: each function frees a living block once, or null.
#include <stdlib.h>
/*@ requires \freeable(p); assigns \nothing; frees p; */
void release(int *p) { free(p); }
int shared;

void twice(void) { int *p = malloc(sizeof *p); free(p); }
/*@ requires \freeable(p); */
void twice_by_callee(int *p) { release(p); }
/*@ requires \freeable(p) && \freeable(q) && p != q; */
void two_names(int *p, int *q) { free(p); free(q); }
void local(void) { free(malloc(sizeof(int))); }
void global(void) { free(NULL); }
void literal(void) { free(calloc(5, 1)); }
void interior(void) { int *p = malloc(2 * sizeof *p); if (p) free(p); }
/*@ requires \freeable(p); */
void merely_valid(int *p) { free(p); }
/*@ requires \freeable(p); */
void after_realloc(int *p) { if (!realloc(p, 8)) free(p); }
