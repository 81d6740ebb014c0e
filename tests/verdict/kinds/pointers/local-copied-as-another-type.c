// expect: safe
// flags: --level safety
// twin: WRONG
// fails: keep
// With WRONG, the address of a local is copied out.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
struct box { int *p; };
int global;

/*@ requires \valid(out); */
void keep(struct box *out)
{
    int local = 1, *p = &EITHER(global, local);
    memcpy(out, &p, sizeof p);
}
