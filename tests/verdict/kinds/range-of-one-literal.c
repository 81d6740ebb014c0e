// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, both cells lead to one object, which is 0.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void) {
  int *a[2] = {EITHER([0] = &(int){1}, [0 ... 1] = &(int){1}), EITHER(&(int){1}, )};
  *a[0] = 0;
  return 1 / *a[1];
}
