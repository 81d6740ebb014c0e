// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the store leaves the union.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct { union { char c; int i; } u; int id; } record;
int main(void) { char *p = &record.u.c; p[EITHER(0, 4)] = 1; return 0; }
