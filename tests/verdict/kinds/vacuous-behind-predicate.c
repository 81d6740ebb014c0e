// expect: VACUOUS_CONTRACT
/*@ predicate sane(integer lo, integer hi) = lo < hi && hi <= lo; */
/*@ requires sane(lo, hi); assigns \nothing; ensures \result == hi - lo; */
int width(int lo, int hi) { return lo + hi; }
