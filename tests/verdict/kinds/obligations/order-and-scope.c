// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: copies lowers counts_down aliased moved_by_call moved_with_step in_a_test in_a_body transposes indexes_a_literal
// What Frama-C's typed code loses of C's order and scopes. With WRONG, each case fails.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
volatile unsigned in;
static int same(int x) { return x; }
int copies(void) { char s[3] = "ab", d[4] = ""; int i = 0, j = 0; while ((d[EITHER(j++, i)] = s[i++])) {} return d[0] + j; }
int lowers(void) { int s[3] = {1, 2, 3}, d[2], i = 0, j = 0; d[i++] = same(s[EITHER(j, i)]); return d[0]; }
int counts_down(void) { int a[3] = {0}, n = 2, m = 2; a[EITHER(m, n)] = same(--n); return a[0]; }
int aliased(void) { int a[2] = {0}, i = 0, j = 0, *p = EITHER(&j, &i); a[*p] = same(i++); return a[0] + j; }
int moved_by_call(void) { int a[3] = {0}, x = (a[a[0]] += same(1)); return 10 / (x - EITHER(0, 1)); }
int moved_with_step(void) {
  struct { unsigned bits : 4; } a[3] = {{0}};
  int i = 0, x = ++a[a[i++].bits].bits;
  return 10 / (x - EITHER(0, 1));
}
int in_a_test(void) { int *p, r = 0; if ((p = &(int){1}) != 0) r = *p; return EITHER(r, *p); }
int in_a_body(void) { int *p, r; do r = *(p = &(int){1}); while (0); return EITHER(r, *p); }
struct point { int x, y; };
int transposes(void) { struct point p = {1, 2}; p = (struct point){EITHER(p.y, p.x++), EITHER(p.x, 0)}; return p.x; }
int indexes_a_literal(void) { return "0123456789abcdef"[in % EITHER(17, 18)] + *"x"; }
int main(void) {
  switch (in) {
  case 0: return copies();
  case 1: return lowers();
  case 2: return counts_down();
  case 3: return aliased();
  case 4: return moved_by_call();
  case 5: return moved_with_step();
  case 6: return in_a_test();
  case 7: return in_a_body();
  case 8: return transposes();
  default: return indexes_a_literal();
  }
}
