// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, a cell is read before it is written.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void) {
  int other[2] = {0, 0}, a[2] = {EITHER(other, a)[1], 1};
  return a[0];
}
