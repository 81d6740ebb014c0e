int remainder_of(int a, int b) {
  while (a >= b) a -= b;
  return a;
}

/*@ requires a >= 0 && b > 0;
    ensures 0 <= \result < b; */
int entry(int a, int b) { return remainder_of(a, b); }
