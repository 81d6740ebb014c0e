// A recursive function is copied as deep as the call says.
// says: twice
/*@ requires 0 <= n <= 100; decreases n; assigns \nothing; ensures 0 <= \result <= 2 * n; */
int twice(int n) { return n == 0 ? 0 : twice(n - 1) + 2; }
#ifndef BROKEN
/*@ relational \callpure(3, twice, 2) == \callpure(2, twice, 1) + 2; */
#else
/*@ relational \callpure(3, twice, 2) == \callpure(2, twice, 1) + 1; */ // fails
#endif
