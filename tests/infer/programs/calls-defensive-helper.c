int total(const int *a, int n) {
  if (!a || n < 0) return -1;
  int sum = 0;
  for (int i = 0; i < n; i++) sum += a[i];
  return sum;
}

/*@ requires 0 < n <= 50 && \valid_read(a + (0 .. n - 1));
    requires \forall integer k; 0 <= k < n ==> 0 <= a[k] <= 9;
    ensures 0 <= \result <= 450; */
int entry(const int *a, int n) { return total(a, n); }
