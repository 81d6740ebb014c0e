// expect: EVA_NOT_RUN
// flags: --level program --no-cross-check
// Wrong: 2^53 + 1 has no double, and a comparison in ACSL is exact.
int main(void) {
  long n = 9007199254740993;
  double d = (double)n;
  /*@ assert d == n; */
  return 0;
}
