// expect: safe
// flags: --level safety
// twin: WRONG
// fails: widened rounded
// With WRONG, an arm is converted to the common type before it is assigned.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
//@ ensures \result == -1;
long long widened(int c) {
  int a = -1;
  EITHER(int, unsigned) b = 1;
  long long x;
  x = c || a ? a : b;
  return x;
}

//@ requires c; ensures \result == 16777217;
int rounded(int c, EITHER(double, float) f) {
  int x;
  x = c ? 16777217 : f;
  return x;
}

//@ requires c; ensures \result == -1;
long long spelt_out(int c, unsigned b) {
  long long x;
  x = c ? (long long)-1 : b;
  return x;
}

//@ requires c; ensures \result == 4294967295;
long long beside_a_constant(int c) {
  long long x;
  x = (c ? -1 : 1u);
  return x;
}

//@ requires c; ensures \result == -1;
long long by_hand(int c, unsigned b) {
  long long x;
  if (c) x = -1; else x = b;
  return x;
}
