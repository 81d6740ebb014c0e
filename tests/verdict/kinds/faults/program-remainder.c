// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `x % y` overflows: 2147483648 does not fit in a signed 32-bit integer
// Wrong: INT_MIN % -1 traps on x86-64.
volatile int a = -2147483647 - 1, b = -1;
int main(void) { int x = a, y = b; if (y != -1) return 0; return x % y; }
