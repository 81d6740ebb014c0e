// expect: ANNOTATION_REWRITTEN
#define ensures requires
/*@ ensures x > 0; assigns \nothing; */
void f(int x) { (void)x; }
