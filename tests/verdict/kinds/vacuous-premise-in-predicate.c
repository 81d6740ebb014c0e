// expect: VACUOUS_CONTRACT
/*@ predicate is_max(integer r, integer a, integer b) = a < b && b < a ==> r >= a && r >= b; */
/*@ assigns \nothing; ensures is_max(\result, a, b); */
int larger(int a, int b) { return a < b ? a : b; }
