// expect: GOAL_NOT_VALID
// cause: wrong
// says: `return pending` is converted to bool
/*@ requires 0 <= pending < 10; assigns \nothing; ensures \result == pending; */
_Bool backlog(int pending) { return pending; }
