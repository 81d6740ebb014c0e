// Corrected: the global is constant.
const int limit = 7;
/*@ assigns \nothing; ensures \result == 7; */
int get(void) { return limit; }
