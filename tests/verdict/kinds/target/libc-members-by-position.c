// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, the real structure has another member in the fifth place.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <termios.h>
#include <time.h>
int main(void)
{
    struct timespec pause = { 1, 2 };
    struct termios cleared = { 0 };
#ifdef WRONG
    struct termios set = { 1, 2, 3, 4, 5 };
#else
    struct termios set = { .c_cc[0] = 5 };
#endif
    return (int)pause.tv_nsec / set.c_cc[0] + cleared.c_cc[0];
}
