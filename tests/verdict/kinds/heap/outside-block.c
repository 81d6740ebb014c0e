// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// says: \valid(unchecked)
// says: \valid(past + n)
// says: \valid(in_bytes + 1)
// says: \valid(small)
// says: \valid(shrunk + 1)
// says: \valid(wrapped + 1)
// says: \valid(&tail->data[1])
// Wrong: each function writes where it has no block.
#include <stdlib.h>
struct packet { char a, b, c, d; int data[]; };
void no_test(void) { int *unchecked = malloc(sizeof *unchecked); *unchecked = 1; }
/*@ requires n < 100; */
void one_past(size_t n) { int *past = calloc(n, sizeof *past); if (past) past[n] = 1; }
void no_sizeof(void) { int *in_bytes = malloc(4); if (in_bytes) in_bytes[1] = 1; }
void partial(void) { long *small = malloc(sizeof(int)); if (small) *small = 1; }
/*@ requires \freeable(p) && \valid(p + (0 .. 3)); */
void smaller(int *p) { int *shrunk = realloc(p, sizeof *p); if (shrunk) shrunk[1] = 1; }
/*@ requires n >= 2; */
void overflow(size_t n) { int *wrapped = malloc(n * sizeof *wrapped); if (wrapped) wrapped[1] = 1; }
void flexible(void) { struct packet *tail = malloc(sizeof *tail + sizeof(int)); if (tail) tail->data[1] = 1; }
