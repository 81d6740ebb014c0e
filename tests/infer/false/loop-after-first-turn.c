/*@ requires 0 < n <= 1000 && 0 <= left <= 5;
    ensures \result == 0; */
int entry(int n, int left) {
  for (int sent = 0; sent < n; sent++) left = n - sent;
  return left;
}
