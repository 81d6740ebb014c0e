// expect: proved
#ifdef __FRAMAC__
/*@ predicate small(integer x) = 0 <= x < 9; */
#endif
/*@ requires small(x); assigns \nothing; ensures \result == x + 1; */
int f(int x) { return x + 1; }
