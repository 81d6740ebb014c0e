// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the flush may drop the character that was pushed back.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
int main(void)
{
    ungetc('a', stdin);
    EITHER(, fflush(stdin));
    int c = getchar();
    /*@ assert c == 'a'; */
    return c;
}
