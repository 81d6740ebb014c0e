// expect: LOAD_FAILED
// flags: --level safety
// says: a comment changes how this is preprocessed
// Wrong: the compiler obeys both directives, so the subscript is 8.
#define N 3
/* a comment */ #undef N
/* a comment */ #define N 8
int a[4];
int f(void) { return a[N]; }
