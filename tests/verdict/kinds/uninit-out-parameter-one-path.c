// expect: ALARM_NOT_VALID|GOAL_NOT_VALID
/*@ requires \valid(q); assigns *q; ensures a != 7 ==> *q == a; */
void copy(int a, int *q) { if (a == 7) return; *q = a; }
/*@ assigns \nothing; */
int use(int x) { int q; copy(x, &q); return q; }
