// expect: safe
// flags: --level safety
// twin: WRONG
// fails: two_views tied_to_a_union in_initialiser row_that_exists member_of_a_cell
// With WRONG, each function reaches one object in two ways that WP keeps apart, or takes an address out of range.
#include <stdint.h>
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif

/*@ requires \valid(p); */
int two_views(uint32_t *p) {
  uint32_t x = 0x01010101, y = x;
  uint8_t *a = (uint8_t *)EITHER(&x, p);
  const uint8_t *b = (const uint8_t *)EITHER(&y, p);
  a[0] = 0;
  int first = b[0];
  a[1] = 0;
  return first;
}

EITHER(struct, union) { int a; unsigned b; } both;
/*@ requires q == &both.a; */
unsigned tied_to_a_union(int *q) { both.b = 1; *q = 0; return 10 / both.b; }

unsigned level;
/*@ assigns level; ensures level == 1; */
void raise(void) { level = 1; }
unsigned in_initialiser(void) { level = 0; unsigned x = EITHER((raise(), 10 / level), 10 / level + (raise(), 0)); return x; }

struct { char rows[2][4]; struct { int x; } cells[2]; int count; } s;
/*@ requires 0 <= i <= EITHER(1, 2); */
void row_that_exists(int i) { char *p = s.rows[i]; *p = 1; }
/*@ requires 0 <= i <= EITHER(1, 2); */
void member_of_a_cell(int i) { int *p = &s.cells[i].x; *p = 1; }
