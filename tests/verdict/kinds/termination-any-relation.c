// expect: TERMINATION_NOT_PROVED
/*@ predicate any(integer a, integer b) = \true; */
/*@ assigns \nothing; ensures n <= 0; */
void f(int n) { /*@ loop assigns \nothing; loop variant n for any; */ while (n > 0) { } }
