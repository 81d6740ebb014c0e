#define SIZE 32
int table[SIZE];

void number_cells(void) {
  for (int i = SIZE - 1; i >= 0; i--) table[i] = 2 * i;
}
int look_up(int i) { return table[i]; }

/*@ requires 0 <= i < SIZE;
    ensures \result == 2 * i; */
int entry(int i) {
  number_cells();
  return look_up(i);
}
