// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
/*@ assigns \nothing; */
int get(int c) { int r; int *p = &r; if (c) *p = 1; return *p; }
/*@ assigns \nothing; */
int main(void) { return get(1); }
