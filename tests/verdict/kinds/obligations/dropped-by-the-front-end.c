// expect: safe
// flags: --level safety
// twin: WRONG
// fails: hint size constant_hint
// With WRONG, Frama-C would drop the hint, and take the string for a pointer.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ requires z == 0; */
long hint(int a, int z) { return __builtin_expect(a, EITHER(-1, a / z)); }

int size(void) { return 10 / ((int)EITHER(sizeof("abcd"), sizeof(*&"abc")) - 4); }

long constant_hint(int a) { return __builtin_expect(a, EITHER(1, "a"[5])); }
