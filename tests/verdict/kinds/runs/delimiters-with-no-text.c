// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the delimiters are null.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
int main(void)
{
    char *rest = 0;
    return strsep(&rest, EITHER(",", 0)) != 0;
}
