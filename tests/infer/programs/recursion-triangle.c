int triangle(int n) { return n == 0 ? 0 : n + triangle(n - 1); }

/*@ requires 0 <= n <= 100;
    ensures 2 * \result == n * (n + 1); */
int entry(int n) { return triangle(n); }
