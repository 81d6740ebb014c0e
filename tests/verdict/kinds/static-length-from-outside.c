// expect: safe
// flags: --level safety
// twin: WRONG
// fails: hidden absent
// With WRONG, an argument lacks the elements that a static length promises.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int n = 8;
void later(int a[static EITHER(1, n)], int n) {}
void earlier(int n, int a[static n]) {}

void hidden(void) {
  int a[2] = {0};
  later(a, 1);
}

void absent(void) {
  int a[1] = {0};
  earlier(EITHER(1, 0), EITHER(a, 0));
}
