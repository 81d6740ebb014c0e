// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the value of the increment is 1, whatever the target names afterwards.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void) {
  union { int i; int a[2]; } u = {.a = {0, 7}};
  int r = ++u.a[u.i];
  return 10 / (r - EITHER(7, 1));
}
