// expect: safe_from_entry
// flags: --machdep aarch64 --level program
// Right: the sum feeds the product, and the other sum is of integers.
double x = 0.1, y = 0.2;
static double scaled(double a, double b) { double sum = a + b; return sum * b; }
int main(void) {
  int cell = 3 * 4 + 1;
  return scaled(x, y) > 1.0 && cell;
}
