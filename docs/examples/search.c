/* The position at which a key belongs in a sorted array. */

/*@ requires n >= 0 && \valid_read(a + (0 .. n - 1));
    requires sorted: \forall integer i, j; 0 <= i <= j < n ==> a[i] <= a[j];
    assigns \nothing;
    ensures 0 <= \result <= n;
    ensures smaller: \forall integer k; 0 <= k < \result ==> a[k] < key;
    ensures not_smaller: \forall integer k; \result <= k < n ==> a[k] >= key; */
int position(const int *a, int n, int key) {
  int low = 0, high = n;
  /*@ loop invariant 0 <= low <= high <= n;
      loop invariant \forall integer k; 0 <= k < low ==> a[k] < key;
      loop invariant \forall integer k; high <= k < n ==> a[k] >= key;
      loop assigns low, high;
      loop variant high - low; */
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (a[middle] < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
