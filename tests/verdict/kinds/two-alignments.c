// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, GCC keeps the last alignment, so the size is 2.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
//@ ensures \result == 16;
int size(void) {
  struct { char c; } __attribute__((aligned(16))) EITHER(, __attribute__((aligned(2)))) s;
  return sizeof s;
}
