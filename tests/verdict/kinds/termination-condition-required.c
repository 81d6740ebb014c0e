// expect: proved
/*@ requires n >= 0; terminates n >= 0; assigns \nothing; */
void f(int n) { /*@ loop invariant n >= 0; loop assigns n; loop variant n; */ while (n != 0) n--; }
