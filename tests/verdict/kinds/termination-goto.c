// expect: TERMINATION_NOT_PROVED
/*@ assigns \nothing; ensures n <= 0; */
void f(int n) { again: if (n > 0) goto again; }
