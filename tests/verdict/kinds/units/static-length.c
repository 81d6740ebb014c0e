// expect: safe
// flags: --level safety
// with: static-length-other.c
// twin: WRONG
// fails: call
// Only this unit's prototype has the `static` length. With WRONG, the array is too short.
#ifdef WRONG
#define LENGTH 3
#else
#define LENGTH 4
#endif
int takes_four(int a[static 4]);
int call(void) { int x[LENGTH] = {0}; return takes_four(x); }
