// expect: safe_from_entry
// flags: --level program --entry entry
// twin: WRONG
// fails: entry
// With WRONG, the body may not assume the precondition.
#ifdef WRONG
/*@ check requires x > 0; */
#else
/*@ requires x > 0; */
#endif
int entry(int x) { return 10 / x; }
