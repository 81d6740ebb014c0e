// expect: VACUOUS_CONTRACT
/*@ requires x >= 0; assigns \nothing; ensures \result == x;
    behavior never: assumes x < 0; ensures \result == 77; */
int f(int x) { return x; }
