// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --machdep arm32
// says: signed_overflow
// says: \result == -1
// says: \result == 12
// says: \result == 64
// Wrong: long has 32 bits, char is unsigned, long long is aligned at 8, and no x86 macro is defined.
/*@ assigns \nothing; */
long product(int a, int b) { return (long)a * b; }

/*@ assigns \nothing; ensures \result == -1; */
int minus(void) { char c = -1; return c; }

struct pair { int a; long long b; };
/*@ assigns \nothing; ensures \result == 12; */
int size(void) { return sizeof(struct pair); }

/*@ assigns \nothing; ensures \result == 64; */
int bits(void)
{
#if defined __x86_64__ || defined __i386__
    return 64;
#else
    return 32;
#endif
}
