// expect: safe
// flags: --level safety
// twin: WRONG
// fails: cleared
// With WRONG, the block has ended.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
void cleared(void)
{
    int *p = malloc(sizeof *p);
    if (!p)
        return;
    *p = 0;
    EITHER(, free(p));
    /*@ assert \initialized(p); */
    EITHER(free(p), );
}
