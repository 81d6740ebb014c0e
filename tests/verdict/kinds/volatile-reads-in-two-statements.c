// expect: safe
// flags: --level safety
// twin: WRONG
// fails: chosen passed
// With WRONG, one volatile object is read twice, in no set order.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
volatile int status, other;
/*@ assigns \nothing; */
static int same(int x) { return x; }

int chosen(void) { return (status ? 1 : 2) ^ EITHER(other, status); }
int passed(void) { return same(status) ^ EITHER(other, status); }
int in_order(void) { return status ? status : status && status; }
