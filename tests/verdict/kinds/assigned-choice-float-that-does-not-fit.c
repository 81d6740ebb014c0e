// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// says: the assignment of a `?:`
// Wrong: 300.0f does not fit the target.

int f(int c) {
  unsigned char x;
  x = c ? 300 : 0.5f;
  return x;
}
