int add(int a, int b) {
  if (b == 0) return a;
  return add(a + 1, b - 1);
}

/*@ requires 0 <= a <= 1000 && 0 <= b <= 1000;
    ensures \result == a + b; */
int entry(int a, int b) { return add(a, b); }
