int cells(int rows, int columns) {
  int count = 0;
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) count++;
  return count;
}

/*@ requires 0 <= rows <= 100 && 0 <= columns <= 100;
    ensures \result == rows * columns; */
int entry(int rows, int columns) { return cells(rows, columns); }
