// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, a _Bool is said to be 2.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void) { /*@ assert \exists _Bool b; (integer)b == EITHER(1, 2); */ }
