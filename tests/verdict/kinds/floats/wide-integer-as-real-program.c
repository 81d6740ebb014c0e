// expect: safe_from_entry
// flags: --level program
// These integers have wide types, and values that a double holds.
/*@ ensures \result <= x; */
long truncated(double x) { return (long)x; }

int main(void) {
  long n = truncated(1000.5);
  double d = (double)n;
  /*@ assert d == n; */
  return 0;
}
