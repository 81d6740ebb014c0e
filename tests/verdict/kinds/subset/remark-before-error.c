// expect: LOAD_FAILED
// reason: missing
// The kernel remarks on the first function; the cause is in the second.
int size(int i) { return sizeof(i++); }
int broken(void) { return missing; }
