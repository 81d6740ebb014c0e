// expect: UNPROVED_ASSUMPTION
// flags: --level safety
// Wrong: the assertion is false, as no real number equals itself minus 1.
/*@ assigns \nothing; ensures \result == 2; */
int two(void) { /*@ assert (float)7.0e50 - 1.0 == (float)7.0e50; */ return 2; }
