// expect: ALARM_NOT_VALID
/*@ requires \valid_read(p); assigns \nothing; ensures \result == *p; */
int load(const int *p) { return *p; }
/*@ assigns \nothing; */
int use(void) { int x; return load(&x); }
