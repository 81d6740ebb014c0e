// expect: ALARM_NOT_VALID
static inline int twice(int x) { return 2 * x; }
int main(void) { return 0; }
