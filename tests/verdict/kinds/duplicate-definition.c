// expect: UNSOUND_WARNING|LOAD_FAILED
// with: duplicate-definition.other
/*@ assigns \nothing; ensures \result == 1; */
int version(void) { return 1; }
