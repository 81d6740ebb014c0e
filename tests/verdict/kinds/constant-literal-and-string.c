// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, a compiler may give the two literals one address.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void) {
  const char *a = (EITHER(, const) char[]){ "abc" }, *b = "abc";
  return 1 / (a != b);
}
