static int position(const int *a, int n, int key) {
  int i = 0;
  while (a[i] != key) i++;
  return i;
}

/*@ requires n <= 1000 && \valid_read(a + (0 .. n - 1));
    requires \exists integer k; 0 <= k < n && a[k] == key;
    ensures 0 <= \result < n && a[\result] == key; */
int entry(const int *a, int n, int key) { return position(a, n, key); }
