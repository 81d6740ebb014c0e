// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, two pointers to functions are ordered.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
static void idle(void) {}
int f(void) {
  void (*p)(void) = idle, (*q)(void) = idle;
  return p EITHER(==, <=) q;
}
