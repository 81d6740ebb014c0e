// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, an int * is read as an unsigned *.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void) {
  EITHER(unsigned, int) x = 0, *p = &x;
  unsigned **q = (void *)&p;
  return **q;
}
