// expect: ASSUMED_CALLEE_CONTRACT|LOAD_FAILED
int f(void) { return mystery(); }
