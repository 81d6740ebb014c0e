// expect: UNSUPPORTED_CONSTRUCT
// expect 33: LOAD_FAILED
// flags: --level safety
// Wrong: two pointers to functions are ordered.
void a(void) {}

int f(void) {
  void (*p)(void) = a, (*q)(void) = a;
  return p <= q;
}
