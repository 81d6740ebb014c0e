// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --no-cross-check
// fails: in_postcondition
// fails: as_constant
// fails: in_assertion
// fails: in_definition
// Wrong: 2^53 + 1 has no double, and a comparison in ACSL is exact. Eva alone rounds both sides.
/*@ requires n == 9007199254740993; assigns \nothing; ensures \result == n; */
double in_postcondition(long n) { return (double)n * 1.0; }

/*@ requires n == 9007199254740993; assigns \nothing; ensures \result >= 9007199254740993; */
double as_constant(long n) { return (double)n * 1.0; }

/*@ requires n == 18446744073709551615u; assigns \nothing; */
void in_assertion(unsigned long n) {
  double d = (double)n * 1.0;
  /*@ assert d <= n; */
}

/*@ predicate same(real x, integer n) = x == n; */
/*@ requires n == 9007199254740993; assigns \nothing; ensures same(\result, n); */
double in_definition(long n) { return (double)n * 1.0; }
