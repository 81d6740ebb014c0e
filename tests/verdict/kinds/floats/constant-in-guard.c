// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety --want wp
// fails: rounds_up
// fails: as_index
// fails: in_comparison
// fails: with_exponent
// fails: with_nan
// fails: unordered
// Wrong: each is safe only if its floats are read as real numbers, or an exponent as a fraction.
long long rounds_up(void) { return (long long)9223372036854775807.0; }

int as_index(void) {
  int table[1] = {0};
  return table[(int)0.99999999999999999];
}

int in_comparison(void) {
  double x = 0.1;
  return 1 / (x > 0.1);
}

int with_exponent(void) { return (int)1e10; }
int with_nan(double y) { return 1 / (y == y); }
int unordered(float y) { return 1 / ((y < 1) + (y >= 1)); }
