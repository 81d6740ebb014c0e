// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `p[1]` writes past the end of the 4-byte member that its pointer came from
// Wrong: p[1] leaves v->a and zeroes v->b, the divisor.
struct r { int a; unsigned b; int c; };
/*@ requires \valid(p) && \valid(q) && \base_addr(p) == \base_addr(q) && p < q; assigns p[1]; */
void second(int *p, int *q) { p[1] = 0; }
/*@ requires \valid(v); */
unsigned f(struct r *v) { v->b = 1; second(&v->a, &v->c); return 10 / v->b; }
