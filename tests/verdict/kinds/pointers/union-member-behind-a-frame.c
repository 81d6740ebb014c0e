// expect: safe
// flags: --level safety
// twin: WRONG
// fails: by_definition by_precondition
// With WRONG, a callee writes another member, which its frame does not spell.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
union U { int a; unsigned b; } u;
int other;
int *const place = EITHER(&other, &u.a);
/*@ logic int *where(union U *p) = EITHER(&other, &p->a); */

/*@ assigns *where(&u); */
void f(void) { EITHER(other, u.a) = 1; }

/*@ requires place == EITHER(&other, &u.a); assigns *place; */
void g(void) { EITHER(other, u.a) = 1; }

void by_definition(unsigned v) {
  u.b = v;
  f();
  //@ assert u.b == v;
}

void by_precondition(unsigned v) {
  u.b = v;
  g();
  //@ assert u.b == v;
}
