// expect: ALARM_NOT_VALID
// flags: --valid-range 0x40004400-0x400047ff --valid-range 0x40010000-0x400100ff --level program
// says: lies in no valid range
int main(void) { return *(volatile int *)0x40008000u & 1; }
