// expect: proved
// A macro that is commented out continues only into another comment.
// #define STEP(x) \
//   /*@ assert x > 0; */ x++
/*@ assigns \nothing; ensures \result == x; */
int g(int x) { return x; }
