// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// fails: not_zero
// fails: beyond
static const unsigned char low[600] = { 1, 2 }, high[600] = { 3, 4 };
static const unsigned char *const rows[2] = { low, high };
/*@ assigns \nothing; ensures \result == 0; */
int not_zero(void) { return rows[1][1]; }
/*@ requires 0 <= i <= 600; assigns \nothing; */
int beyond(int i) { return rows[1][i]; }
