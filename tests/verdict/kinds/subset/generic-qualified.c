// expect: UNSUPPORTED_CONSTRUCT
// expect 25: LOAD_FAILED
// flags: --level safety
// GCC takes the default, as the pointer is to a constant, and reads past the array.
int pick(void) { const int c = 0; int t[2] = {0}; return t[_Generic(&c, int *: 0, default: 2)]; }
