int count_to(int n) {
  int i = 0;
  while (i < n) i++;
  return i;
}

/*@ requires 0 <= n <= 1000 && 0 <= m <= 1000;
    ensures \result == n + m + 1; */
int entry(int n, int m) { return count_to(n) + count_to(m); }
