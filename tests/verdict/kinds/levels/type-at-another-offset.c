// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: in_union in_block
// With WRONG, a float is accessed where the object has an int.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>

struct s { int a; float b; } one = {1, 2};
union { struct s s; long l; } v;
volatile int in;

void in_union(void) { *(float *)((char *)&v + EITHER(4, 0)) = 1; }

void in_block(void) {
  struct s *p = calloc(2, sizeof *p);
  if (!p) return;
  p[in & 1] = one;
  *(float *)((char *)p + EITHER(4, 0)) = 1;
  free(p);
}

int main(void) {
  in_union();
  in_block();
}
