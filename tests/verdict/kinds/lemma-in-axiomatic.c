// expect: LEMMA_NOT_PROVED
// function: f
/*@ axiomatic Sizes { logic integer twice(integer x) = 2 * x; lemma small: \forall integer x; twice(x) < 100; } */
/*@ requires 0 <= x < 1000; assigns \nothing; ensures twice(x) < 100; */
void f(int x) { (void)x; }
