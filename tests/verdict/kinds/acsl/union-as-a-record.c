// expect: safe
// flags: --level safety
// twin: WRONG
// fails: updated compared
// With WRONG, WP would take a union for a structure.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
EITHER(struct, union) pair { int a; int b; };
typedef EITHER(struct, union) pair pair;
/*@ logic int *first(pair *p) = &p->a;
    logic int *second(pair *p) = &p->b; */

/*@ requires it.a == 0; */
void updated(pair it) { /*@ assert { it \with .b = (int)1 }.a == 0; */ }

/*@ requires \valid(p); ensures first(p) != second(p); */
void compared(pair *p) { (void)p; }
