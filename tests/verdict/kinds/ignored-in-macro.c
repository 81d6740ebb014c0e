// expect: ANNOTATION_IGNORED
#define POSITIVE(x) /*@ assert x > 0; */ (x)
/*@ assigns \nothing; */
int f(int x) { return POSITIVE(x); }
