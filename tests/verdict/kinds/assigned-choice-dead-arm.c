// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// says: the assignment of a `?:`
// Wrong: the dead arm makes the choice unsigned.

//@ ensures \result == -1;
long long f(int v, unsigned u) {
  long long x;
  x = (v && 0) ? u : -1;
  return x;
}
