// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: in_a_slot bumped bumped_out returned before_the_start
// With WRONG, each takes a pointer out of its member or its alignment while it has another type.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdint.h>
#include <stdlib.h>
struct halves { char low[4], high[4]; } halves;
struct pair { int first, second; } pair;
struct item { int value; };
struct lists { struct item old[2], new[2]; } lists;

int in_a_slot(void) {
  void **slot = malloc(sizeof *slot);
  if (!slot) return 0;
  *slot = halves.low;
  return (*(char **)slot)[EITHER(3, 5)];
}
int bumped(void) {
  static char pool[16] __attribute__((aligned(16)));
  union { int *pointer; uintptr_t number; } it = { (int *)pool };
  it.number += EITHER(4, 1);
  return *it.pointer;
}
int bumped_out(void) {
  union { char *pointer; uintptr_t number; } it = { halves.low };
  it.number += EITHER(3, 5);
  return *it.pointer;
}
struct pair *get(void) { return &pair; }
int returned(void) { int *p = (int *)get(); return p[EITHER(0, 1)]; }
int before_the_start(void) { char *p = (char *)lists.new; return ((struct item *)(p EITHER(+, -) 4))->value; }

int main(int argc, char **argv) {
  if (argc == 1) return in_a_slot();
  if (argc == 2) return bumped();
  if (argc == 3) return bumped_out();
  if (argc == 4) return returned();
  if (argc == 5) return before_the_start();
  return 0;
}
