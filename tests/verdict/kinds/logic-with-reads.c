// expect: proved
/*@ axiomatic Lists { predicate is_sorted{L}(int *a) reads *a; } */
/*@ requires \valid_read(a) && is_sorted(a); assigns \nothing; ensures is_sorted(a); */
void look(int *a) { (void)a; }
