// expect: proved
/*@ assigns \nothing; ensures \result == 9; */
int bound(void) { return 9; }
/*@ assigns \nothing; ensures \result == 18; */
int total(void) {
  int s = 0, m = bound();
  /*@ loop invariant 0 <= i <= m && s == 2 * i; loop assigns i, s; loop variant m - i; */
  for (int i = 0; i < m; i++) s += 2;
  return s;
}
