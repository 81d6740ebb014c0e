void fill(int *a, int n, int value) {
  for (int i = 0; i < n; i++) a[i] = value;
}

/*@ requires n > 0 && \valid(a + (0 .. n - 1));
    assigns a[0 .. n - 1];
    ensures a[0] == 1;
    ensures \forall integer k; 0 <= k < n ==> a[k] == 0; */
void entry(int *a, int n) {
  fill(a, n, 0);
  a[0] = 1;
}
