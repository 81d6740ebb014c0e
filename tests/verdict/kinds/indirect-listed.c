// expect: proved
/*@ assigns \nothing; ensures \result == 1; */
int one(void) { return 1; }
/*@ assigns \nothing; ensures \result == 2; */
int two(void) { return 2; }
/*@ requires g == one || g == two; assigns \nothing; ensures \result == (g == one ? 1 : 2); */
int f(int (*g)(void)) { int r; /*@ calls one, two; */ r = g(); return r; }
