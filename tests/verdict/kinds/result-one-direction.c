// expect: RESULT_UNCONSTRAINED
/*@ assigns \nothing; ensures \result == 0 || \result == 1; ensures \result == 0 ==> x <= 0 || x > 0; ensures x < 0 ==> \result == 0; */
int positive(int x) { return x > 5; }
