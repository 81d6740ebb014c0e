// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, the variable may be absent.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
extern int scale;
int main(void) { int zero = 0; return &scale ? 0 : 1 / zero; }
#ifdef WRONG
#pragma weak scale
#endif
