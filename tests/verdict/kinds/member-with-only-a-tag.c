// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, GCC declares no first member, so c is 1.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct inner { int a; };
struct outer { struct inner EITHER(i, ); int c; };

//@ ensures \result == 0;
int last(void) {
  struct outer o = {1};
  return o.c;
}
