int find(const int *a, int n, int value) {
  for (int i = 0; i < n; i++)
    if (a[i] == value) return i;
  return -1;
}
int contains(const int *a, int n, int value) { return find(a, n, value) >= 0; }

/*@ requires n >= 0 && \valid_read(a + (0 .. n - 1));
    assigns \nothing;
    behavior present:
      assumes \exists integer k; 0 <= k < n && a[k] == value;
      ensures \result == 1;
    behavior absent:
      assumes \forall integer k; 0 <= k < n ==> a[k] != value;
      ensures \result == 0; */
int entry(const int *a, int n, int value) { return contains(a, n, value); }
