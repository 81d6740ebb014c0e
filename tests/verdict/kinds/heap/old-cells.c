// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety --no-cross-check
// says: in the old state, a block that the call allocates
// fails: by_let by_quantifier by_result by_label by_predicate by_two_labels
// Wrong: each postcondition would contradict the frame in a caller, which could then do anything.
#include <stdlib.h>
int *g;

/*@ predicate is_zero(int *p) = *p == 0;
    predicate was_zero{A, B} = \let q = \at(g, B); \at(*q, A) == 0; */

/*@ assigns g; allocates g; ensures g == \null || (\let q = g; \old(*q) == 0 && *q == 5); */
void by_let(void) { int *p = calloc(1, sizeof *p); if (p) *p = 5; g = p; }

/*@ assigns g; ensures g == \null || \exists int *q; \old(*q) == 0 && *q == 5; */
void by_quantifier(void) { int *p = calloc(1, sizeof *p); if (p) *p = 5; g = p; }

/*@ assigns \nothing; ensures \result == \null || (is_zero{Pre}(\result) && *\result == 5); */
int *by_result(void) { int *p = calloc(1, sizeof *p); if (p) *p = 5; return p; }

/*@ assigns g; ensures g == \null || (\old(*\at(g, Post)) == 0 && *g == 5); */
void by_label(void) { int *p = calloc(1, sizeof *p); if (p) *p = 5; g = p; }

/*@ assigns g; ensures g == \null || (is_zero{Old}(g) && *g == 5); */
void by_predicate(void) { int *p = calloc(1, sizeof *p); if (p) *p = 5; g = p; }

/*@ assigns g; ensures g == \null || (was_zero{Old, Here} && *g == 5); */
void by_two_labels(void) { int *p = calloc(1, sizeof *p); if (p) *p = 5; g = p; }

void caller(void) { by_let(); int t[1]; if (g) t[9] = 0; }
