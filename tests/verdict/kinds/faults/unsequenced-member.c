// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `s.x` is both written and read (once as `*p`), with no sequence point between
// Wrong: s.x is read and written with no sequence point.
int f(void) { struct { int x; } s = {0}; int *p = &s.x; return *p + s.x++; }
