// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the divisor is zero for some padding of an object from another file.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
extern struct { char c; int i; } foreign;
int main(void) { return 10 / (((unsigned char *)&foreign)[1] + EITHER(1, -1)); }
