// expect: GOAL_NOT_VALID
/*@ requires -9 <= x <= 9; assigns \nothing;
    behavior up: assumes x >= 0; ensures \result == x;
    behavior down: assumes x < 0; ensures \result == -x;
    complete behaviors; disjoint behaviors; */
int size(int x) { return x >= -1 ? x : -x; }
