// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `10 / (a != b)` divides by zero
// Wrong: GCC gives both literals one address, and the division is by zero.
int main(void) { const char *a = "hello", *b = "hello"; return 10 / (a != b); }
