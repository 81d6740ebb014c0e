int triple(int x) { return 3 * x; }
/*@ requires 1 <= x <= 9; ensures \result == 3 * x; */
int top(int x) { return triple(x); }
