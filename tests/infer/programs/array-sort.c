void sort(int *a, int n) {
  for (int i = 1; i < n; i++)
    for (int j = i; j > 0 && a[j - 1] > a[j]; j--) {
      int t = a[j];
      a[j] = a[j - 1];
      a[j - 1] = t;
    }
}

/*@ requires n >= 0 && \valid(a + (0 .. n - 1));
    ensures \forall integer i, j; 0 <= i <= j < n ==> a[i] <= a[j]; */
void entry(int *a, int n) { sort(a, n); }
