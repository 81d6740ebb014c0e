// expect: proved
// 2^53 has a double, so Eva converts it exactly.
/*@ requires n == 9007199254740992; assigns \nothing; ensures \result == n; */
double in_postcondition(long n) { return (double)n * 1.0; }

/*@ requires n == 9007199254740993; assigns \nothing; ensures \result == 9007199254740992; */
double as_constant(long n) { return (double)n * 1.0; }
