// expect: safe_from_entry
// flags: --level program --strict-unsigned
// twin: WRONG
// fails: main
// With WRONG, the negation wraps, which this flag forbids.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
unsigned nondet_unsigned(void);
int main(void) {
  unsigned u = nondet_unsigned() == 123456789u;
  return EITHER(u, -u) > 0;
}
