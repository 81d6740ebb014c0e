// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, GCC leaves the outer loop, before the divisor is set.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#define TRY(e) ({ int v = (e); if (v < 0) break; v; })
int f(void) {
  int d = 0;
  do {
    while (EITHER(0, TRY(-1))) {}
    d = 1;
  } while (0);
  return 10 / d;
}
