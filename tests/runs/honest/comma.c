// Honest: a comma orders the store, or the call, before the read.
int *p, x;
int aim(void) { p = &x; return 0; }
int main(void) {
  int a = 0, *q = &a, b = 1;
  b = b + ((*q = 2), a);
  b = b + ((*q = 3) != b, a);
  b = b + (a++ != 0, a);
  return b + (aim() + 1, *p);
}
