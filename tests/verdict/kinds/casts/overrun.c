// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// says: + (0 .. n - 1))
// says: \result == 0
// Wrong: the void * has one type, but the buffer is short, and a write through it is seen.
#include <stdint.h>
/*@ requires n > 0 && \valid((uint8_t *)p + (0 .. n - 1)); assigns ((uint8_t *)p)[n - 1];
    ensures ((uint8_t *)p)[n - 1] == 1; */
void mark(void *p, int n) { ((uint8_t *)p)[n - 1] = 1; }
/*@ assigns \nothing; */
void too_long(void) { uint8_t b[4]; mark(b, 5); }
/*@ assigns \nothing; ensures \result == 0; */
int stale(void) { uint8_t b[2] = { 0 }; mark(b, 2); return b[1]; }
