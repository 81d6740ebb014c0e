// expect: PROPERTY_DISPROVED
// flags: --want runs
// says: `ensures u.b == 1 && \result == 1` is false
// Wrong: f(2) returns 2.
union U { int a; unsigned b; } u;
int *const g = &u.a;
/*@ assigns u; ensures u.b == 1 && \result == 1; */
unsigned f(int v) { u.b = 1; *g = v; return u.b; }
