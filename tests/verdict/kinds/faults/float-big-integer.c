// expect: PROPERTY_DISPROVED
// flags: --want runs
// says: `ensures \result == n` is false
// Wrong: 2^53 + 1 has no double: the result is 2^53.
/*@ requires n == 9007199254740993; assigns \nothing; ensures \result == n; */
double f(long n) { return (double)n * 1.0; }
