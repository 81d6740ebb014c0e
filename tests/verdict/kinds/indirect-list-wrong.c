// expect: INDIRECT_CALL
/*@ assigns \nothing; ensures \result == 1; */
int one(void) { return 1; }
int two(void) { return 2; }
/*@ assigns \nothing; ensures \result == 1; */
int f(int c) { int (*g)(void) = c ? one : two; /*@ calls one; */ return g(); }
