// Wrong: the assertion reads the next member.
unsigned nondet_unsigned(void);
struct S { int a[2]; int b; } s = {{0, 0}, 7};
int main(void) { int *p = s.a; unsigned k = nondet_unsigned();
  unsigned i = k * 2654435761u == 0x12345677u ? 2 : k & 1;
  //@ assert p[i] == 0;
  return 0; }
