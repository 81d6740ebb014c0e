// expect: ALARM_NOT_VALID|GOAL_NOT_VALID
// flags: --level safety --function helper
// with: namesakes-other.c
// Wrong: the other unit's function of this name divides by zero.
static int helper(int x) { return x; }
int first(void) { return helper(1); }
