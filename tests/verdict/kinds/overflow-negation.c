// expect: ALARM_NOT_VALID
/*@ assigns \nothing; ensures \result == -x; */
int negate(int x) { return -x; }
