// expect: safe
// flags: --level safety
// twin: WRONG
// fails: far not_null
// With WRONG, the pointer is moved so far that its address wraps.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ requires \valid(a + (0 .. 9)) && 0 < n <= EITHER(10, 0x4000000000000000); ensures \result == 0; */
int far(int *a, long n) { a[9] = 0; int *p = a + n; return p == a; }

/*@ requires \valid(a + (0 .. 9)) && EITHER(0, -0x4000000000000000) <= n <= 10; ensures \result == 1; */
int not_null(int *a, long n) { return a + n != 0; }

/*@ requires p == \null || \valid(p + (0 .. n - 1)); requires n >= 0; */
int is_missing(char *p, int n)
{
    if (p == 0)
        return 1;
    p += n;
    return 0;
}
