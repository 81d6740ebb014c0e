// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED
// fails: twice twice_by_callee two_names local global literal interior merely_valid after_realloc
// Wrong: each function frees what is not the start of a living block.
#include <stdlib.h>
/*@ requires \freeable(p); assigns \nothing; frees p; */
void release(int *p) { free(p); }
int shared;

void twice(void) { int *p = malloc(sizeof *p); free(p); free(p); }
/*@ requires \freeable(p); */
void twice_by_callee(int *p) { release(p); free(p); }
/*@ requires \freeable(p) && \freeable(q); */
void two_names(int *p, int *q) { free(p); free(q); }
void local(void) { int x = 0; free(&x); }
void global(void) { free(&shared); }
void literal(void) { free("text"); }
void interior(void) { int *p = malloc(2 * sizeof *p); if (p) free(p + 1); }
/*@ requires \valid(p); */
void merely_valid(int *p) { free(p); }
/*@ requires \freeable(p); */
void after_realloc(int *p) { if (realloc(p, 8)) free(p); }
