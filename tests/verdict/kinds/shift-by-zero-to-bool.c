// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, a negative number is shifted left.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
_Bool f(void) {
  int x = EITHER(1, -1);
  return x << 0;
}
