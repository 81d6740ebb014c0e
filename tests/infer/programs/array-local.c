void fill(int *a, int n, int value) {
  for (int i = 0; i < n; i++) a[i] = value;
}

/*@ requires 0 <= i < 10;
    ensures \result == value; */
int entry(int i, int value) {
  int cells[10];
  fill(cells, 10, value);
  return cells[i];
}
