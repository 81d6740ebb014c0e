// expect: ALARM_NOT_VALID | GOAL_NOT_VALID
// cause: wrong
// says: same(x) + 1 <= 2147483647
/*@ assigns \nothing; ensures \result == x; */
static int same(int x) { return x; }

/*@ assigns \nothing; */
int next(int x) { return same(x) + 1; }
