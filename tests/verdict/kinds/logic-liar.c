// expect: LOGIC_NOT_WELL_FOUNDED
/*@ predicate odd_one(integer n) = n > 0 ==> !odd_one(n); */
/*@ assigns \nothing; ensures odd_one(1) || !odd_one(1); */
void f(void) { }
