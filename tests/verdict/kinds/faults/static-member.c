// expect: PROPERTY_DISPROVED
// flags: --want runs
// says: `ensures \result == 1 && s.x == 1 && *p == 2` is false
// Wrong: f(get()) returns 2.
static struct { int x; } s;
/*@ assigns \nothing; ensures \valid(\result); */
int *get(void) { return &s.x; }
/*@ requires \valid(p); assigns *p, s.x; ensures \result == 1 && s.x == 1 && *p == 2; */
int f(int *p) { s.x = 1; *p = 2; return s.x; }
