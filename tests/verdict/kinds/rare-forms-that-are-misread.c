// expect: safe
// flags: --level safety
// twin: WRONG
// fails: hiding truth text
// With WRONG, each function gives 0 under GCC.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
enum { LARGE = EITHER(1, 0x80000000) };
int count;

//@ ensures \result;
int hiding(void) {
  enum { EITHER(SMALL = LARGE < 0, LARGE = LARGE > 0) };
  return !EITHER(SMALL, LARGE);
}

//@ requires count == 0; ensures \result;
int truth(void) { return ((0 || (count++, 5)) ?: 7) == EITHER(1, 5); }

//@ ensures \result;
int text(void) { return sizeof(EITHER("abc", ({ "abc"; }))) == 4; }
