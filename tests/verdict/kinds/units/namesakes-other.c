static int helper(int x) { return 1 / x; }
int second(int x) { return helper(x); }
