// expect: MAY_EXIT|GOAL_NOT_VALID
/*@ assigns \nothing; ensures \result > 0; */
int f(int n) { if (n <= 0) __builtin_unreachable(); return n; }
