// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: restricted cut downcast container
// With WRONG, each function has a fault that Eva alone does not see.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stddef.h>
#include <stdint.h>
/*@ requires \valid(d) && \valid_read(s); */
int twice(int *restrict d, const int *restrict s) { d[1] = 1; return s[0]; }
int restricted(void) { int x[4] = {0}, y[4] = {0}; return twice(x, EITHER(y, x) + 1); }

static char page[256] __attribute__((aligned(256)));
int cut(void) {
  int divisor = 1;
  if ((EITHER(uintptr_t, uint8_t))(uintptr_t)page == 0) divisor = 0;
  return 10 / divisor;
}

struct base { int kind; };
struct derived { struct base base; int value; struct base link; };
struct { struct derived row[2], one, other; } all;
void downcast(void) { struct base *b = &all.row[0].base; ((struct derived *)b)[EITHER(1, 2)].value = 1; }
void container(void) {
  struct base *link = &all.one.link;
  struct derived *d = (struct derived *)((char *)link - offsetof(struct derived, link));
  d[EITHER(0, 1)].value = 1;
}

int main(void) {
  downcast();
  container();
  return restricted() & cut();
}
