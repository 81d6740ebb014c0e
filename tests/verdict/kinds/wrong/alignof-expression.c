// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: the variable is aligned to 32.
char line[64] __attribute__((aligned(32)));
/*@ assigns \nothing; ensures \result == 1; */
int al(void) { return __alignof__(line); }
