// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// flags: --want wp
// Wrong: the product does not fit in an int, and its guard quotes the constant.
/*@ requires 0 <= x <= 100000; assigns \nothing; */
int micros(int x) { return (int)(x * 1e6); }
