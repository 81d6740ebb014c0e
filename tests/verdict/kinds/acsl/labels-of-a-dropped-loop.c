// expect: safe
// flags: --level safety
// twin: WRONG
// fails: count
// With WRONG, the label would be that of the outer loop.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
void count(void)
{
    int x = 0;
    /*@ loop invariant 0 <= x <= 3; loop assigns x; */
    while (x < 3) {
        /*@ assert \at(x, LoopEntry) == 0; */
        x++;
        do {
            /*@ assert EITHER(x > 0, \at(x, LoopEntry) == 0); */
        } while (0);
    }
}
