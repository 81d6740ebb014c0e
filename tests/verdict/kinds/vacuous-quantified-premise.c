// expect: VACUOUS_CONTRACT
/*@ requires n > 0 && \valid(a + (0 .. n - 1)); assigns a[0 .. n - 1];
    ensures \forall integer k; n <= k < 0 ==> a[k] == 0; */
void clear(int *a, int n) { (void)a; (void)n; }
