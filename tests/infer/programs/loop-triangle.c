int triangle(int n) {
  int sum = 0;
  for (int i = 1; i <= n; i++) sum += i;
  return sum;
}

/*@ requires 0 <= n <= 1000;
    ensures \result == n * (n + 1) / 2; */
int entry(int n) { return triangle(n); }
