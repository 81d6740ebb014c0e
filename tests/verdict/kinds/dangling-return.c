// expect: ALARM_NOT_VALID
/*@ assigns \nothing; */
int read_late(void) { int *p; { int x = 1; p = &x; } return *p; }
