// Corrected: the constant is finite, and the assertion true.
/*@ assigns \nothing; ensures \result == 2; */
int two(void) { /*@ assert (float)7.0e5 - 1.0 < (float)7.0e5; */ return 2; }
