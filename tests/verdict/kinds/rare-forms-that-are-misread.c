// expect: safe
// flags: --level safety
// twin: WRONG
// fails: truth text
// With WRONG, each function gives 0 under GCC.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int count;

//@ requires count == 0; ensures \result;
int truth(void) { return ((0 || (count++, 5)) ?: 7) == EITHER(1, 5); }

//@ ensures \result;
int text(void) { return sizeof(EITHER("abc", ({ "abc"; }))) == 4; }
