// expect: proved
/*@ requires 0 < n <= 1000 && \valid_read(a + (0 .. n - 1)); assigns \nothing; ensures \result == n; */
int length(const int *a, int n) {
  int count = 0;
  /*@ loop invariant 0 <= count <= n && p == a + count; loop assigns p, count; loop variant n - count; */
  for (const int *p = a; p < a + n; p++) count++;
  return count;
}
