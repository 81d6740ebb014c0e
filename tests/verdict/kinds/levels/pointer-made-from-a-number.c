// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: scanned cast
// With WRONG, the pointer may be the address of x.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
int x, y;
volatile unsigned long in;

void scanned(void) {
  void *p = &y;
  EITHER(, scanf("%p", &p));
  //@ assert p != (void *)&x;
}

void cast(void) {
  int *p = EITHER(&y, (int *)in);
  //@ assert p != &x;
}

int main(void) { in ? scanned() : cast(); }
