/*@ requires 0 <= n <= 1000;
    ensures \result == 0; */
int entry(int n) {
  int opened = 0, closed = 0, is_open = 0;
  for (int i = 0; i < n; i++) {
    if (is_open) { closed++; is_open = 0; }
    else { opened++; is_open = 1; }
  }
  if (is_open) closed++;
  return opened - closed;
}
