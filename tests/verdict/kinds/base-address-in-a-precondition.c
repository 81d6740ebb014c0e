// expect: safe
// flags: --level safety
// twin: WRONG
// fails: store
// With WRONG, the pointer leaves the row that it was taken from.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
char rows[2][4];

//@ requires p == \base_addr(&rows); assigns p[0 .. 7];
static void store(char *p) { p[EITHER(3, 5)] = 1; }

void f(void) { store(rows[0]); }
