int cells[4];
/*@ assigns \nothing; ensures \result == cells[i]; */
int cell(int i) { return cells[i]; }
/*@ requires 0 <= n < 100; assigns \nothing; ensures \result == n; */
int count(int n) {
  int i = 0;
  while (i < n) i++;
  return i;
}
