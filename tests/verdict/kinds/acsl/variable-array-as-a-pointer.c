// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the annotation would measure a pointer.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void)
{
    int n = 3, a[n];
    /*@ assert EITHER(\valid(a + (0 .. 2)), sizeof(a) == sizeof(int *)); */
    return 0;
}
