int occurrences(const int *a, int n, int value) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (a[i] == value) count++;
  return count;
}

/*@ requires n >= 0 && \valid_read(a + (0 .. n - 1));
    ensures 0 <= \result <= n; */
int entry(const int *a, int n) { return occurrences(a, n, 0); }
