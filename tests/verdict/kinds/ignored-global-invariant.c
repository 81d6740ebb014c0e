// expect: ANNOTATION_IGNORED
int level;
/*@ global invariant sane: level >= 0; */
/*@ assigns level; ensures level == -1; */
void f(void) { level = -1; }
