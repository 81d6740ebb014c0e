// expect: proved
/*@ requires n >= 0 && \valid_read(a + (0 .. n - 1)); assigns \nothing;
    ensures \result == 0 || \result == 1;
    ensures \result == 1 <==> \forall integer k; 0 <= k < n ==> a[k] == 0; */
int all_zero(const int *a, int n) {
  /*@ loop invariant 0 <= i <= n; loop invariant \forall integer k; 0 <= k < i ==> a[k] == 0;
      loop assigns i; loop variant n - i; */
  for (int i = 0; i < n; i++) if (a[i]) return 0;
  return 1;
}
