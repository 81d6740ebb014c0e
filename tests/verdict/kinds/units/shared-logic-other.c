#ifdef WRONG
enum { SIZE = 8 };
#else
enum { SIZE = 4 };
#endif
/*@ predicate fits(integer i) = 0 <= i < SIZE; */
int second[4];
/*@ requires fits(i); */
int from_second(int i) { return second[i]; }
