/*@ requires 0 < n <= 1000 && \valid_read(list + (0 .. n - 1)) && list[n - 1] == -1;
    ensures 0 <= \result < n; */
int entry(const int *list, int n) {
  const int *p = list;
  while (*p != -1) p++;
  return p - list;
}
