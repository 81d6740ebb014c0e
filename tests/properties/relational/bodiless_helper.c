// A helper with no body is a function of what its \from names.
// says: same
// others: ASSUMED_CALLEE_CONTRACT
#ifndef BROKEN
/*@ assigns \result \from x; */
#else
/*@ assigns \nothing; */
#endif
int hash(int x);

int same(int a, int b) { return hash(a) == hash(b); }
/*@ relational \forall int a, b; \callpure(same, a, b) == \callpure(same, b, a); */ // fails
