// expect: VACUOUS_CONTRACT
/*@ requires n < 0; assigns \nothing; ensures \result == 9; */
int f(unsigned n) { /*@ assert \false; */ return (int)n; }
