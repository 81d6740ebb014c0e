// expect: safe
// flags: --level safety
// twin: WRONG
// fails: scalar subscript range cells_apart
// With WRONG, the clause holds only as WP lays members out.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct record { char a[2]; int x; char b; };

/*@ requires \valid(p); ensures \valid(&p->x + EITHER(0, 1)); */
void scalar(struct record *p) { (void)p; }

/*@ requires \valid(p); ensures p->a[EITHER(1, 3)] == EITHER(p->a[1], p->b); */
void subscript(struct record *p) { (void)p; }

/*@ requires \valid(p); ensures \valid(p->a + (0 .. EITHER(1, 3))); */
void range(struct record *p) { (void)p; }

/*@ requires \valid(p + (0 .. 1)); ensures EITHER(&p->a[2] - p->a == 2, &p[1].x - &p[0].x == 4); */
void cells_apart(struct record *p) { (void)p; }
