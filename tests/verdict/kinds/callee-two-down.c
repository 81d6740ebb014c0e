// expect: CALLEE_NOT_PROVED
// function: top
/*@ requires 0 <= x <= 9; assigns \nothing; ensures \result == x + 1; */
static int bottom(int x) { return x; }
/*@ requires 0 <= x <= 9; assigns \nothing; ensures \result == x + 1; */
int middle(int x) { return bottom(x); }
/*@ requires 0 <= x <= 9; assigns \nothing; ensures \result == x + 1; */
int top(int x) { return middle(x); }
