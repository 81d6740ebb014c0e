// expect: UNSUPPORTED_CONSTRUCT
// expect 33: LOAD_FAILED
// flags: --level safety
// Wrong: the inner enumerator is 1.
enum { LARGE = 0x80000000 };

//@ ensures \result == 0;
int f(void) {
  enum { LARGE = LARGE > 0 };
  return LARGE;
}
