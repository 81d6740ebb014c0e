// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: uint_fast32_t has 64 bits in glibc; the postcondition is false.
#include <stdint.h>
/*@ assigns \nothing; ensures \result <= 4294967295; */
uint_fast32_t f(uint_fast32_t a, uint_fast32_t b){ return a + b; }
