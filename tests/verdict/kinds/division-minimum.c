// expect: ALARM_NOT_VALID
/*@ requires d != 0; assigns \nothing; */
int divide(int n, int d) { return n / d; }
