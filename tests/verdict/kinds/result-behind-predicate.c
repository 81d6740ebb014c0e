// expect: RESULT_UNCONSTRAINED
/*@ predicate is_flag(integer v) = 0 <= v < 2; */
/*@ assigns \nothing; ensures is_flag(\result); */
int ready(int x) { (void)x; return 1; }
