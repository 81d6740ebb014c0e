// expect: TERMINATION_NOT_PROVED
/*@ terminates n <= 0; decreases n; assigns \nothing; ensures n <= 0; */
void f(int n) { if (n > 0) f(n); }
