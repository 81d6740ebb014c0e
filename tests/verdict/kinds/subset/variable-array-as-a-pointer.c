// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: copied addressed measured retyped misaligned
// With WRONG, a variable-length array is taken for a pointer, or for a block with no type.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
static int copied(int n) { int a[n]; EITHER(int b[n], __typeof__(a) b); b[0] = a[0] = 0; return b[0]; }
static int addressed(int n) { char a[n]; a[0] = 0; return ((char *)EITHER(a, &a))[EITHER(0, 7)]; }
static int measured(int n) { char a[n]; a[sizeof(EITHER(a, (char *)a)) - 1] = 0; return sizeof a[0]; }
static int retyped(int n) { EITHER(int, float) a[n]; int *p = (int *)a; *p = 1; return *p; }
static int misaligned(int n) { EITHER(long, char) a[n]; long *p = (long *)a; *p = 1; return (int)*p; }

int main(int argc, char **argv)
{
    switch (argc) {
    case 1: return copied(3);
    case 2: return addressed(1);
    case 3: return measured(1);
    case 4: return retyped(2);
    default: return misaligned(9);
    }
}
