int twice(int n) { return n <= 0 ? 0 : 2 + twice(n - 1); }

/*@ requires 0 <= n <= 1000;
    ensures \result == 2 * n; */
int entry(int n) { return twice(n); }
