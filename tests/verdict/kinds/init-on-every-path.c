// expect: proved
/*@ requires 0 <= n <= 100; assigns \nothing; ensures \result == (c ? 1 : 2) + n; */
int pick(int c, int n) {
  int r, i;
  if (c) r = 1; else r = 2;
  /*@ loop invariant 0 <= i <= n && r == (c ? 1 : 2) + i; loop assigns i, r; loop variant n - i; */
  for (i = 0; i < n; i++) r++;
  return r;
}
