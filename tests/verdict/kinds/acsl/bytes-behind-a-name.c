// expect: safe
// flags: --level safety
// twin: WRONG
// fails: named untyped distance last_value
// With WRONG, a name hides an address that WP misreads.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int cells[2];
struct record { int a; char c[8]; int b; } s;
/*@ logic integer apart(int *p, int *q) = q - p; */

void named(void) { /*@ assert \let b = EITHER(&cells[0], \base_addr(&cells[0])); !\valid(b + (0 .. 7)); */ }
void untyped(void) { /*@ assert \let q = EITHER(&cells[0], (void *)&cells[0]); q + 1 == EITHER(, (void *)) &cells[1]; */ }
void distance(void) { /*@ assert EITHER(apart(&cells[0], &cells[1]) == 1, apart(&s.a, &s.b) == 9); */ }

/*@ requires x == 0; ensures EITHER(x == 0, \let p = &x; *p == 1); */
void last_value(int x) { x = 1; }
