// expect: proved
/*@ requires n >= 0; assigns \nothing; ensures d > 0 ==> \result == n % d; ensures d <= 0 ==> \result == 0; */
int rest(int n, int d) { return d > 0 ? n % d : 0; }
