// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: by_a_store by_memset by_memcpy at_an_offset in_a_union
// With WRONG, each may clear one byte of a cell. Eva on Frama-C 25 took the cell to be 0 or unchanged.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
#define OLD 0x01020304u
#define CUT 0x01020300u
#define PART EITHER(unsigned, unsigned char)
#define PARTS (400 / sizeof(PART))
unsigned __VERIFIER_nondet_uint(void);
unsigned a[100] = { OLD }, b[100] = { OLD }, c[100] = { OLD }, d[100] = { OLD };
union { unsigned whole[100]; PART parts[PARTS]; } u = { { OLD } };
static const unsigned zeros[100];

unsigned by_a_store(unsigned n) { ((PART *)a)[n] = 0; return 100 / (a[0] - CUT); }
unsigned by_memset(unsigned n) { memset(b, 0, n * sizeof(PART)); return 100 / (b[0] - CUT); }
unsigned by_memcpy(unsigned n) { memcpy(c, zeros, n * sizeof(PART)); return 100 / (c[0] - CUT); }
unsigned at_an_offset(unsigned n) { memset((PART *)d + n, 0, sizeof(PART)); return 100 / (d[0] - CUT); }
unsigned in_a_union(unsigned n) { u.parts[n] = 0; return 100 / (u.whole[0] - CUT); }

int main(void) {
  by_a_store(__VERIFIER_nondet_uint() % PARTS);
  by_memset(__VERIFIER_nondet_uint() % PARTS);
  by_memcpy(__VERIFIER_nondet_uint() % PARTS);
  at_an_offset(__VERIFIER_nondet_uint() % PARTS);
  in_a_union(__VERIFIER_nondet_uint() % PARTS);
  return 0;
}
