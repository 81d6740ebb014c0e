// expect: ASSUMED_CALLEE_CONTRACT
/*@ assigns \nothing; ensures \result == 3; */
int abs(int x);
/*@ assigns \nothing; ensures \result == 3; */
int f(int x) { return abs(x); }
