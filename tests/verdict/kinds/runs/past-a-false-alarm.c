// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, two types meet in a call that Eva never reaches, as it gives up at the sprintf.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
struct a { int n; };
struct b { int n; };
int both(struct a *a, struct b *b) { a->n = 1; b->n = 2; return a->n; }
int main(void) {
  struct a x;
  struct b y;
  char text[4];
  both(&x, &y);
  sprintf(text, "%d", -5);
  return both(&x, EITHER(&y, (struct b *)&x));
}
