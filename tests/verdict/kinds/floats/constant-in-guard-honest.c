// expect: safe
// flags: --level safety
// The code's constant is a double, and the assertion's is a real number.
int honest(void) {
  double x = 0.1;
  //@ assert x > 0.1;
  return 1 / (x <= 0.1) + (int)1e9 + 1 / (int)0.99999999999999999;
}

int either(double x, double y) {
  int table[2] = {0};
  return table[x < y] + (x >= y);
}

/*@ requires \is_finite(y); */
int finite(double y) { return 1 / (y == y); }
