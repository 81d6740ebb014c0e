// expect: GOAL_NOT_VALID|ANNOTATION_REWRITTEN|LOAD_FAILED
#define false true
/*@ assigns \nothing; ensures \false; */
void f(void) { }
