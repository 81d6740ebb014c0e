int all_positive(const int *a, int n) {
  int ok = 1;
  for (int i = 0; i < n; i++)
    if (a[i] <= 0) ok = 0;
  return ok;
}

/*@ requires n >= 0 && \valid_read(a + (0 .. n - 1));
    ensures \result == 0 || \result == 1;
    ensures \result == 1 <==> (\forall integer k; 0 <= k < n ==> a[k] > 0); */
int entry(const int *a, int n) { return all_positive(a, n); }
