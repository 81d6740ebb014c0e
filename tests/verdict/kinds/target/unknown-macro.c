// expect: UNSOUND_WARNING
// flags: --machdep arm32
// says: depends on __ARM_FP
// says: depends on __GNUC__
// says: depends on __SOFTFP__
// says: depends on __ARM_NEON
// Each branch is right, and which one is compiled is not known.
#define HAS_SOFT_FLOATS (__SOFTFP__ + 0)
#ifndef __ARM_NEON
#define __ARM_NEON 0
#endif

/*@ assigns \nothing; */
int f(void)
{
    int n = 0;
#ifdef __ARM_FP
    n = 1;
#endif
#if __GNUC__ >= 13
    n = 2;
#endif
#if HAS_SOFT_FLOATS
    n = 3;
#endif
    return n;
}
