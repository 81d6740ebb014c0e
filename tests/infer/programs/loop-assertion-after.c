/*@ requires 0 <= n <= 1000 && \valid_read(a + (0 .. n - 1));
    assigns \nothing; */
void entry(const int *a, int n) {
  int low = 0, high = 0, seen = 0;
  for (int i = 0; i < n; i++) {
    if (!seen || a[i] < low) low = a[i];
    if (!seen || a[i] > high) high = a[i];
    seen = 1;
  }
  //@ assert low <= high;
}
