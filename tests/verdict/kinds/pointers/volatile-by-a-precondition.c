// expect: safe
// flags: --level safety
// twin: WRONG
// fails: read
// With WRONG, the precondition leads the pointer to a volatile object.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
EITHER(, volatile) int status;

/*@ requires \valid_read(p); assigns \nothing; */
static int read(int *p) { return *p; }

/*@ requires p == (int *)&status; */
int poll(int *p) { return read(p); }
