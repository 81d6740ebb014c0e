// expect: safe_from_entry
// flags: --level program --entry harness
// twin: WRONG
// says: EVA_NOT_RUN
// With WRONG, the caller may pass the address of g.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int g;

/*@ ensures EITHER(\result == g, p != &g); */
int harness(int *p) { return g; }
