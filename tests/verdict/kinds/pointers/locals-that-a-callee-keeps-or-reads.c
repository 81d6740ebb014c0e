// expect: safe
// flags: --level safety
// twin: WRONG
// fails: read_later parse put
// With WRONG, a callee reads or keeps the address of a local that has ended, or breaks restrict.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
#include <string.h>
struct holder { int *p; };
char *rest;

/*@ requires \valid_read(h); assigns \nothing; */
int is_set(struct holder *h) { return h->p != 0; }

int read_later(int *y, int *z) {
  if (!z || z != y) return 0;
  struct holder h;
  {
    int x = 0;
    h.p = &x;
    EITHER(h.p = 0, );
  }
  return is_set(&h);
}

/*@ requires valid_read_string(p) && \separated(p + (0 .. strlen(p)), &rest); */
long number(char *p) { return strtol(p, EITHER(0, &rest), 10); }

long parse(void) {
  char b[2] = {'1', 0};
  return number(b);
}

/*@ requires \valid(p) && EITHER(\true, \valid(p + 3)) && \valid(q); */
void put(int *restrict p, int *restrict q) {
  p[EITHER(0, 1)] = 1;
  *q = 2;
}

void gap(void) {
  int a[4] = {0};
  put(a, a + 1);
}
