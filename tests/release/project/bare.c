static int twice(int x) { return 2 * x; }
/*@ requires 0 <= n < 100;
    ensures \result >= 0; */
int count(int n) {
  int i = 0;
  while (i < n) i++;
  return twice(i);
}
