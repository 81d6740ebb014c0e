// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --want wp
// says: product
// says: narrowed
// says: doubled
// Wrong: each result is infinite.
/*@ assigns \nothing; ensures \result == 1; */
int product(void) { double a = 1e308; double b = a * 10; return b > a; }
/*@ assigns \nothing; ensures \result == 1; */
int narrowed(void) { double a = 1e300; float b = a; return b > 0; }
/*@ assigns \nothing; ensures \result == 0; */
int doubled(void) { float a = 3e38f; float b = a + a; return b - b != 0; }
