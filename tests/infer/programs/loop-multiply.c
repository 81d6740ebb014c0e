int multiply(int a, int b) {
  int product = 0;
  while (b > 0) {
    product += a;
    b--;
  }
  return product;
}

/*@ requires 0 <= a <= 100 && 0 <= b <= 100;
    ensures \result == a * b; */
int entry(int a, int b) { return multiply(a, b); }
