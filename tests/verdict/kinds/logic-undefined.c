// expect: LOGIC_UNDEFINED
/*@ axiomatic Lists { predicate is_sorted(int *a); } */
/*@ requires \valid(a) && is_sorted(a); assigns *a; ensures *a == 9 && is_sorted(a); */
void spoil(int *a) { *a = 9; }
