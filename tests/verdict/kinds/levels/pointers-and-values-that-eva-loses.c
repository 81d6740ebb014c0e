// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: by_result found by_first_array by_copy by_precision flexible shifted
// With WRONG, each case fails.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define I EITHER(3, 5)
struct rec { char name[4]; int id; } r = {"abcd", 0};
struct vector { int n, d[]; };
const int t[4] = {1, 2, 3, 4};
volatile unsigned in, amount;

/* Too long for a run. */
unsigned any(void) {
  unsigned h = 0;
  for (int k = 0; k < 1000000; k++) h = h * 31 + in;
  return h;
}

void *same(void *p) { return p; }

int by_result(void) {
  char *c = 0;
  void **place = same(&c);
  *place = r.name;
  return c[I];
}

int found(void) {
  unsigned char *b = calloc(16, 1);
  if (!b) return 0;
  b[EITHER(4, 1)] = 7;
  uint32_t *p = EITHER((void *)(b + 4), memchr(b, 7, 12));
  return p && *p;
}

int by_first_array(void) {
  struct { short *a[2]; } h = {{0}};
  struct { short a[4], b[4]; } s = {{0}, {0}};
  *(short **)&h = s.a;
  return h.a[0][I];
}

int by_copy(void) {
  struct { long *cells; } *m = malloc(sizeof *m);
  struct { long a[4], b[4]; } s = {{0}, {0}};
  long *c;
  if (!m) return 0;
  m->cells = s.a;
  memcpy(&c, m, sizeof c);
  return c[I] > 0;
}

int by_precision(void) { return printf("%.*s", EITHER(4, -1), r.name); }

int flexible(void) {
  struct vector *v = calloc(1, sizeof *v + sizeof(int));
  return v ? v->d[v->n - EITHER(0, 1)] : 0;
}

int shifted(void) { return t[((int)(in % 100) - EITHER(0, 100)) >> (8 + amount % 20)]; }

int main(void) {
  switch (any()) {
  case 0: return by_result();
  case 1: return found();
  case 2: return by_first_array();
  case 3: return by_copy();
  case 4: return by_precision();
  case 5: return flexible();
  case 6: return shifted();
  }
  return 0;
}
