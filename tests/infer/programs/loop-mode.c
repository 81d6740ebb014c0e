/*@ requires 0 <= n <= 1000;
    ensures mode ==> \result == 0; */
int entry(int n, int mode) {
  int in = 0, out = 0;
  while (in < n) {
    in++;
    if (mode) out++;
    else out += 3;
  }
  return in - out;
}
