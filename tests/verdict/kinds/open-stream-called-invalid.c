// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, an open stream is said to be invalid.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>

int main(void) {
  FILE *f = fopen("a", "r");
  if (!f) return 0;
  //@ assert EITHER(f != \null, !\valid_read(f));
}
