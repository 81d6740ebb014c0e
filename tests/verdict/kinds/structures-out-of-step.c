// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, two structures overlap in part.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
struct pair { int a, b; };

int main(void) {
  struct pair *p = malloc(16);
  if (!p) return 0;
  struct pair *q = (struct pair *)((char *)p + EITHER(8, 4));
  q->a = 1;
  p->b = 2;
  return q->a;
}
