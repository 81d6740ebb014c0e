// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// fails: old_block short_block freed_block quiet_free leak quiet_write not_zero beyond_old_size quiet_loop loop_frees
// Wrong: each contract says something false of the heap.
#include <stdlib.h>
/*@ requires \freeable(p) && \valid(p); assigns \nothing; ensures \fresh(\result, sizeof(int)); */
int *old_block(int *p) { return p; }
/*@ assigns \nothing; ensures \result == \null || \fresh(\result, 2 * sizeof(int)); */
int *short_block(void) { return malloc(sizeof(int)); }
/*@ assigns \nothing; ensures \result == \null || \valid(\result); */
int *freed_block(void) { int *p = malloc(sizeof *p); free(p); return p; }
/*@ requires \freeable(p); assigns \nothing; frees \nothing; */
void quiet_free(int *p) { free(p); }
/*@ assigns \nothing; allocates \nothing; */
void leak(void) { int *p = malloc(sizeof *p); (void)p; }
/*@ requires \freeable(p) && \valid(p); assigns \nothing; */
void quiet_write(int *p) { free(malloc(1)); *p = 1; }
/*@ assigns \nothing; ensures \result != \null ==> *\result == 0; */
int *not_zero(void) { return malloc(sizeof(int)); }
/*@ requires \freeable(p) && \valid(p); assigns \nothing; ensures \result != \null ==> \result[1] == \old(p[1]); */
int *beyond_old_size(int *p) { return realloc(p, 2 * sizeof *p); }
/*@ assigns \nothing; ensures \result == 0; */
int quiet_loop(void) {
  int *p = calloc(1, sizeof *p);
  if (!p) return 0;
  /*@ loop invariant 0 <= i <= 1; loop assigns i; loop variant 1 - i; */
  for (int i = 0; i < 1; i++) { int *t = malloc(sizeof *t); (void)t; *p = 1; }
  return *p;
}
/*@ requires \freeable(p); assigns \nothing; frees p; */
void loop_frees(int *p) {
  /*@ loop invariant 0 <= i <= 1 && (i == 0 ==> \freeable(p)); loop assigns i; loop frees \nothing;
      loop variant 1 - i; */
  for (int i = 0; i < 1; i++) free(p);
}
