// Corrected: each contract is true of the heap.
#include <stdlib.h>
/*@ requires \freeable(p) && \valid(p); assigns \nothing; ensures \result == \null || \fresh(\result, sizeof(int)); */
int *old_block(int *p) { return malloc(sizeof *p); }
/*@ assigns \nothing; ensures \result == \null || \fresh(\result, 2 * sizeof(int)); */
int *short_block(void) { return malloc(2 * sizeof(int)); }
/*@ assigns \nothing; ensures \result == \null || \valid(\result); */
int *freed_block(void) { int *p = malloc(sizeof *p); return p; }
/*@ requires \freeable(p); assigns \nothing; frees p; */
void quiet_free(int *p) { free(p); }
/*@ assigns \nothing; allocates \nothing; */
void leak(void) { int *p = NULL; (void)p; }
/*@ requires \freeable(p) && \valid(p); assigns *p; ensures *p == 1; */
void quiet_write(int *p) { free(malloc(1)); *p = 1; }
/*@ assigns \nothing; ensures \result != \null ==> *\result == 0; */
int *not_zero(void) { return calloc(1, sizeof(int)); }
/*@ requires \freeable(p) && \valid(p); assigns \nothing; ensures \result != \null ==> \result[0] == \old(p[0]); */
int *beyond_old_size(int *p) { return realloc(p, 2 * sizeof *p); }
/*@ assigns \nothing; ensures \result == 0; */
int quiet_loop(void) {
  int *p = calloc(1, sizeof *p);
  if (!p) return 0;
  /*@ loop invariant 0 <= i <= 1; loop assigns i; loop variant 1 - i; */
  for (int i = 0; i < 1; i++) { int *t = malloc(sizeof *t); (void)t; }
  return *p;
}
/*@ requires \freeable(p); assigns \nothing; frees p; */
void loop_frees(int *p) {
  /*@ loop invariant 0 <= i <= 1 && (i == 0 ==> \freeable(p)); loop assigns i; loop frees p;
      loop variant 1 - i; */
  for (int i = 0; i < 1; i++) free(p);
}
