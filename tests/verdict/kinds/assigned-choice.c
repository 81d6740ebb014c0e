// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the conversion of an arm to the common type changes its value.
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

//@ requires c; ensures \result == -1;
long long spelt_out(int c, unsigned b) {
  long long x;
  x = c ? (long long)-1 : b;
  return x;
}

//@ requires c; ensures \result == 4294967295;
long long cast_as_a_whole(int c) {
  long long x;
  x = (long long)(c ? -1 : 1u);
  return x;
}

void harmless(int c, int i, unsigned u, float f, unsigned char byte) {
  long long wide;
  int narrow;
  double real;
  wide = c ? 0 : u;
  wide = c ? byte : u;
  narrow = c ? i : u;
  narrow = c ? 1 : 2.5f;
  real = c ? i : 0.5;
  real = c ? 0 : 1.5f;
}
