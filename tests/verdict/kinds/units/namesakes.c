// expect: safe
// twin: WRONG
// flags: --level safety --function helper
// with: namesakes-other.c
// With WRONG, the other unit's function of this name divides by zero.
static int helper(int x) { return x; }
int first(void) { return helper(1); }
