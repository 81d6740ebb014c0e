// expect: ALARM_NOT_VALID|GOAL_NOT_VALID
int spare;
/*@ requires \valid(q); assigns *q, spare; ensures a != 7 ==> *q == a; ensures a == 7 ==> spare == a; */
void copy(int a, int *q) { if (a == 7) q = &spare; *q = a; }
/*@ assigns spare; ensures x == 7 ==> spare == x; */
int use(int x) { int q; copy(x, &q); return q; }
