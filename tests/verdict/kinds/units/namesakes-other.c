#ifdef WRONG
static int helper(int x) { return 1 / x; }
#else
static int helper(int x) { return x; }
#endif
int second(int x) { return helper(x); }
