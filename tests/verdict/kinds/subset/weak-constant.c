// expect: UNSOUND_WARNING
// says: lets another file give its value
__attribute__((weak)) const int limit = 3;
/*@ assigns \nothing; ensures \result == 3; */
int get(void) { return limit; }
