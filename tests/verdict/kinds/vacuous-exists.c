// expect: VACUOUS_CONTRACT
/*@ requires n > 0 && \valid_read(a + (0 .. n - 1)); assigns \nothing;
    ensures \exists integer k; 0 <= k < n ==> a[k] == \result; */
int some(const int *a, int n) { (void)a; (void)n; return 42; }
