// expect: GOAL_NOT_VALID
/*@ requires -100 <= x <= 100; assigns \nothing; ensures 2 * \result <= x; */
int half(int x) { return x / 2; }
