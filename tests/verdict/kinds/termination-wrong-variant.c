// expect: TERMINATION_NOT_PROVED
/*@ requires n >= 0; assigns \nothing; */
void f(int n) { /*@ loop invariant n >= 0; loop assigns n; loop variant n; */ while (n > 0) if (n != 7) n--; }
