// expect: safe
// flags: --level safety
// twin: WRONG
// fails: before_exit before_spin as_argument in_declaration two_calls freed cleared by_member at_an_index
// fails: chosen_early stepped_index unchecked_holder same_name
// No order of evaluation fails. With WRONG, one does that Frama-C does not pick.
#include <stdlib.h>
#include <string.h>
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif

/*@ assigns \nothing; ensures n != 0; */
unsigned need(unsigned n) { if (n == 0) exit(0); return 0; }
/*@ assigns \nothing; ensures n != 0; */
unsigned await(unsigned n) { /*@ loop assigns \nothing; */ while (n == 0) {} return 0; }
/*@ requires n != 0; assigns \nothing; */
unsigned share(unsigned n) { return 100 / n; }
/*@ assigns \nothing; */
unsigned sum(unsigned a, unsigned b) { return a + b; }

/*@ requires m != 0; */
unsigned before_exit(unsigned n, unsigned m) { return 100 / EITHER(m, n) + need(n); }
/*@ requires m != 0; */
unsigned before_spin(unsigned n, unsigned m) { return await(n) + 100 / EITHER(m, n); }
/*@ requires m != 0; */
unsigned as_argument(unsigned n, unsigned m) { return sum(need(n), 100 / EITHER(m, n)); }
/*@ requires m != 0; */
unsigned in_declaration(unsigned n, unsigned m) { unsigned r = 100 / EITHER(m, n) + need(n); return r; }
unsigned two_calls(unsigned n) { return EITHER((need(n), share(n)), need(n) + share(n)); }

/*@ requires \valid_read(p); assigns \nothing; */
int get(int *p) { return *p; }
/*@ requires \freeable(p); assigns \nothing; frees p; */
int drop(int *p) { free(p); return 0; }
int freed(void) { int x = 0, *p = calloc(1, sizeof *p); return p ? get(EITHER(&x, p)) | drop(p) : 0; }

/*@ requires \valid(p); assigns *p; */
int clear(int *p) { memset(p, 0, sizeof *p); return 0; }
int cleared(int i, int j) { return i | clear(EITHER(&j, &i)); }

unsigned by_member(void) { struct { unsigned x, y; } s = {0}; unsigned *p = &s.x; return *p + EITHER(s.y, s.x)++; }

unsigned slot, other, table[2];
/*@ assigns slot; ensures slot == 0; */
unsigned reset(void) { slot = 0; return 1; }
/*@ requires other < 2; */
unsigned at_an_index(void) { return table[EITHER(other, slot)] = reset(); }

/*@ assigns \nothing; */
unsigned idle(unsigned event) { return 0; }
/*@ assigns \nothing; */
unsigned busy(unsigned event) { return 1; }
unsigned (*const handlers[2])(unsigned) = {idle, busy};
/*@ requires other < 2; */
unsigned chosen_early(void) { return handlers[EITHER(other, slot)](reset()); }
unsigned stepped_index(void) { unsigned i = 0, j = 0; return handlers[i](EITHER(j, i)++); }

struct holder { unsigned (*handle)(unsigned); };
/*@ requires EITHER(\valid_read(h), \true) && h->handle == idle; */
unsigned unchecked_holder(const struct holder *h) { return h->handle(0); }

unsigned value;
/*@ requires m != 0; */
unsigned same_name(unsigned n, unsigned m) {
  unsigned r = need(n) + 100 / m, *p = &value;
  value = 0;
  *p = EITHER(1, 2);
  return table[value];
}
