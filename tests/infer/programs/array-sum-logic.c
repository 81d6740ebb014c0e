/*@ logic integer sum(int *a, integer n) = n <= 0 ? 0 : sum(a, n - 1) + a[n - 1]; */

int add_up(int *a, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) total += a[i];
  return total;
}

/*@ requires 0 <= n <= 100 && \valid_read(a + (0 .. n - 1));
    requires \forall integer k; 0 <= k < n ==> -1000 <= a[k] <= 1000;
    ensures \result == sum(a, n); */
int entry(int *a, int n) { return add_up(a, n); }
