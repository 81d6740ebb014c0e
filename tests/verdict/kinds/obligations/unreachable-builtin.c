// expect: safe
// flags: --level safety
// twin: WRONG
// fails: sign
// With WRONG, a caller may reach what is declared unreachable.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ requires n EITHER(!= 0, >= 0); */
int sign(int n) {
  if (n > 0) return 1;
  if (n < 0) return -1;
  __builtin_unreachable();
}
