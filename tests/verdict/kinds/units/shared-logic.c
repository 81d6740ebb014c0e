// expect: safe
// flags: --level safety
// with: shared-logic-other.c
// twin: WRONG
// With WRONG, the predicate of the two files is not the same.
enum { SIZE = 4 };
/*@ predicate fits(integer i) = 0 <= i < SIZE; */
int first[4];
/*@ requires fits(i); */
int from_first(int i) { return first[i]; }
