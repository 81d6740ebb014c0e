// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the callee writes the member before the array.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
struct packet { char head[4]; char d[]; };

/*@ requires \valid(s + (0 .. 3));
    assigns s[0 .. 3]; */
static void clear(char *s) { s[0] = s[3] = 0; }

void f(void) {
  struct packet *p = malloc(sizeof *p + 4);
  if (!p) return;
  clear(p->d - EITHER(0, 2));
  free(p);
}
