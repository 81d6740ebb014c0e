// expect: GOAL_NOT_VALID
/*@ assigns \nothing;
    behavior up: assumes x > 0; ensures \result == 1;
    behavior down: assumes x < 0; ensures \result == 0;
    complete behaviors; */
int positive(int x) { return x > 0; }
