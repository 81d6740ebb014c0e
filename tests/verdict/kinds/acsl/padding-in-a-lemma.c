// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the lemma holds only if there is no padding.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct record { char a; int x; char b; };
/*@ lemma next: \forall struct record *p; EITHER(&p->a != &p->b, &p->a + 2 == &p->b); */
void nothing(void) {}
