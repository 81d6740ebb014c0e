// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the callee learns in its body that it may write the next cell, which is *q.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int cells[4];

/*@ requires \valid(p) && \valid(q); */
static void set(int *restrict p, int *restrict q) {
  if (p == cells) p[EITHER(0, 1)] = 1;
  *q = 2;
}

void f(void) { set(cells, cells + 1); }
