// expect: TERMINATION_NOT_PROVED
/*@ terminates n <= 0; assigns \nothing; ensures n <= 0; */
void f(int n) { /*@ loop assigns \nothing; */ while (n > 0) { } }
