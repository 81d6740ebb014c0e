int search(const int *a, int n, int value) {
  int low = 0, high = n - 1;
  while (low <= high) {
    int middle = low + (high - low) / 2;
    if (a[middle] == value) return middle;
    if (a[middle] < value) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

/*@ requires n >= 0 && \valid_read(a + (0 .. n - 1));
    requires \forall integer i, j; 0 <= i <= j < n ==> a[i] <= a[j];
    ensures -1 <= \result < n;
    ensures \result >= 0 ==> a[\result] == value;
    ensures \result == -1 ==> \forall integer k; 0 <= k < n ==> a[k] != value; */
int entry(const int *a, int n, int value) { return search(a, n, value); }
