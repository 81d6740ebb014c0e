// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the division may come before the call that aborts. A run takes only one order.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
unsigned nondet_unsigned(void);

int check(int i) {
  while (i == 0) abort();
  return 0;
}

int main(void) {
  int i = nondet_unsigned() * 2654435761u != 123456789u;
  return EITHER(check(i) ? 0 : 100 / i, 100 / i + check(i));
}
