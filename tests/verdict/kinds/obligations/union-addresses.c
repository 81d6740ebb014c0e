// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety --no-cross-check
// fails: separated unequal
// Wrong: the members of a union start at one address.
union word { int a; int b; } u;
void separated(void) { /*@ assert \separated(&u.a, &u.b); */ }
/*@ requires \valid(p); */
void unequal(union word *p) { /*@ assert &p->a != &p->b; */ }
