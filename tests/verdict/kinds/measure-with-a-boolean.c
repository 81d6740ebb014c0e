// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the argument does not fall, as (_Bool)256 is 1.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
//@ logic integer h(integer n) = n > 0 ? h(n - 1 + EITHER(0, (_Bool)256)) + 1 : 0;

//@ ensures \result == h(0);
int f(void) { return 0; }
