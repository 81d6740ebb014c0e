// expect: safe
// flags: --level safety
// twin: WRONG
// fails: overrun escape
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
