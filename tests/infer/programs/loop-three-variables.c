/*@ requires 0 <= n <= 1000 && \valid_read(kind + (0 .. n - 1));
    ensures \result == 3 * n; */
int entry(const int *kind, int n) {
  int small = 0, large = 0;
  for (int i = 0; i < n; i++) {
    if (kind[i]) { small += 1; large += 2; }
    else { small += 2; large += 1; }
  }
  return small + large;
}
