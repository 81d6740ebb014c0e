// expect: safe
// flags: --level safety
// twin: WRONG
// fails: overrun escape through_a_global
// With WRONG, `*pp` may be the member or the global that is read next.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct record { char name[4], rest[4]; };
struct cursor { char *at; };
int *current;

/*@ requires \valid(r) && \valid(c) && pp == &c->at && \separated(r, c); */
void overrun(struct record *r, struct cursor *c, char **pp) { *pp = r->name; c->at[EITHER(3, 4)] = 0; }

/*@ requires pp == &current && \valid(out) && \separated(out, &current); */
void escape(int **pp, struct { int *kept; } *out)
{
    int x = 1;
    *pp = &x;
    EITHER(, out->kept = current);
    *pp = 0;
}

struct box { long *p; };
long **slot;

/*@ requires \valid(b) && slot == &b->p && \separated(b, &slot); */
long *through_a_global(struct box *b)
{
    long x = 0, **at = slot;
    *at = &x;
    long *kept = EITHER(0, b->p);
    *at = 0;
    return kept;
}
