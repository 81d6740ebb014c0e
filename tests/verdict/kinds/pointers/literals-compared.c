// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// says: a == b does not depend on where objects lie
// says: whole + 4 == tail does not depend on where objects lie
// Wrong: equal literals may share their storage, and one may be the tail of another. The read of k[5] ends Eva's run.
/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; */
int same(const int *k) { const char *a = "north", *b = "north"; return k[5] && a == b; }

/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; */
int overlap(const int *k) { const char *whole = "overflow", *tail = "flow"; return k[5] && whole + 4 == tail; }
