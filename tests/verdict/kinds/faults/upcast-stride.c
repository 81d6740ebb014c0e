// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `p[i].id` writes the short of `a` as a 32-bit integer, which the aliasing rules forbid
// Wrong: p[1].id is a[0].qty and a[0].unit, so clear() zeroes the divisor.
struct base { int id; }; struct item { struct base b; short qty; short unit; };
/*@ requires 0 <= n <= 10 && \valid(p + (0 .. n - 1)); assigns p[0 .. n - 1].id; */
void clear(struct base *p, int n) {
  /*@ loop invariant 0 <= i <= n; loop assigns i, p[0 .. n - 1].id; loop variant n - i; */
  for (int i = 0; i < n; i++) p[i].id = 0;
}
int f(void) { struct item a[2] = {{{1}, 5, 1}, {{2}, 5, 1}}; clear((struct base *)a, 2); return 100 / a[0].qty; }
