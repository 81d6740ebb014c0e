// expect: proved
/*@ requires b > 0; assigns \nothing; ensures \result == a % b; */
int rest(int a, int b) { return a % b; }
