// expect: UNPROVED_ASSUMPTION|GOAL_NOT_VALID|ALARM_NOT_VALID
/*@ assigns \nothing; */
int sign(int x) { if (x > 0) return 1; if (x < 0) return -1; }
