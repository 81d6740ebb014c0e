// expect: TYPE_PUNNING
// says: --valid-range
int status(void) { return *(volatile int *)0x40004400u; }
