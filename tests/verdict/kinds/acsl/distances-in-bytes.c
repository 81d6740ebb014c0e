// expect: safe
// flags: --level safety
// twin: WRONG
// fails: untyped members through_variables
// With WRONG, WP would count cells where C counts bytes.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int cells[4];
struct record { int a; char x, y; int c; };

void untyped(void) { /*@ assert EITHER(&cells[0] + 1 == &cells[1], (void *)&cells[0] + 1 == (void *)&cells[1]); */ }

/*@ requires \valid(p); ensures \result == EITHER(&cells[3] - &cells[0], &p->c - &p->a); */
int members(struct record *p) { return 3; }

/*@ requires \valid(p); */
void through_variables(struct record *p)
{
    int *first = EITHER(cells, &p->a), *last = EITHER(cells + 3, &p->c);
    /*@ assert last - first == 3; */
}
