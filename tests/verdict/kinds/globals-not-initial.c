// expect: GOAL_NOT_VALID
int limit = 7;
/*@ assigns \nothing; ensures \result == 7; */
int get(void) { return limit; }
