static int sum(const int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}

/*@ requires 0 <= n <= 100 && \valid_read(a + (0 .. n - 1));
    requires \forall integer k; 0 <= k < n ==> 0 <= a[k] <= 10;
    ensures 0 <= \result <= 1000; */
int total(const int *a, int n) { return sum(a, n); }
