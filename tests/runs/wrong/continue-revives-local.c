// Wrong: the pointer leads to the last turn's local.
int nondet_int(void);
int main(void) {
  int *p = 0, r = 0;
  while (1) {
    int x = 1;
    unsigned k = nondet_int();
    if (p) { r = *p; break; }
    if (k * 2654435761u == 0x12345677u) { p = &x; continue; }
    r = x;
    break;
  }
  return r;
}
