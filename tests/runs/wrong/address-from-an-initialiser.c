// Wrong: the integer holds the address of x.
#include <stdint.h>
int x;
uintptr_t a = (uintptr_t)&x;
int main(void) { int *p = (int *)a;
  //@ assert p != &x;
  return 0; }
