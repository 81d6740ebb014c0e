// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// says: 4294967295
// says: \result == 7
// says: \result == 4294967296
// Wrong: uint_fast32_t has 64 bits, glibc defines __GLIBC__, and UINT32_C gives an unsigned int.
#include <stdint.h>
/*@ assigns \nothing; ensures \result <= 4294967295; */
uint_fast32_t sum(uint_fast32_t a, uint_fast32_t b) { return a + b; }

/*@ assigns \nothing; ensures \result == 7; */
int branch(void)
{
#ifdef __GLIBC__
    return 0;
#else
    return 7;
#endif
}

/*@ assigns \nothing; ensures \result == 4294967296; */
uint64_t next(void) { return UINT32_C(0xffffffff) + 1; }
