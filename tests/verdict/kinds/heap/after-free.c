// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// says: \valid(plain)
// says: \valid(alias)
// says: \valid(by_callee)
// says: \valid(by_vague_callee)
// says: \valid(stale)
// says: size > 0
// says: \valid(other)
// says: \valid(in_loop)
// says: requires usable(q)
// says: earlier is not freed
// Wrong: each function uses a block after its end.
#include <stdlib.h>
/*@ predicate usable(int *p) = \valid(p); */
/*@ requires \freeable(p); assigns \nothing; */
void release(int *p) { free(p); }
/*@ requires \forall integer k; 0 <= k < 1 ==> \freeable(all[k]); requires \valid_read(all); assigns \nothing; */
void release_first(int **all) { free(all[0]); }
/*@ requires usable(q); assigns *q; */
void touch(int *q) { *q = 0; }

/*@ requires \freeable(plain) && \valid(plain); */
void direct(int *plain) { free(plain); *plain = 1; }
void aliased(void) { int *p = malloc(sizeof *p), *alias = p; if (p) { free(p); *alias = 1; } }
/*@ requires \freeable(by_callee) && \valid(by_callee); */
void called(int *by_callee) { release(by_callee); *by_callee = 1; }
/*@ requires \freeable(by_vague_callee) && \valid(by_vague_callee); */
void vague(int *by_vague_callee) { int *all[1] = { by_vague_callee }; release_first(all); *by_vague_callee = 1; }
/*@ requires \freeable(stale) && \valid(stale); */
void moved(int *stale) { if (realloc(stale, 8)) *stale = 1; }
/*@ requires \freeable(emptied) && \valid(emptied); */
void to_nothing(int *emptied) { if (!realloc(emptied, 0)) *emptied = 1; }
/*@ requires \freeable(p) && \valid(other); */
void may_alias(int *p, int *other) { free(p); *other = 1; }
/*@ requires \freeable(p) && usable(p); */
void by_predicate(int *p) { free(p); touch(p); }
/*@ requires \freeable(in_loop) && \valid(in_loop); */
void looped(int *in_loop) {
  /*@ loop invariant 0 <= i <= 1 && (i == 0 ==> \freeable(in_loop)); loop assigns i; loop variant 1 - i; */
  for (int i = 0; i < 1; i++) free(in_loop);
  *in_loop = 1;
}
/*@ requires \freeable(earlier); assigns \nothing; ensures \result == 0; */
int reused(int *earlier) { free(earlier); int *later = malloc(sizeof *later); return later == earlier; }
