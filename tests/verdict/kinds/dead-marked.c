// expect: proved
/*@ requires x >= 0; assigns \nothing; ensures \result == x; */
int f(int x) { if (x < 0) { /*@ assert \false; */ return -1; } return x; }
