// The helper recurses, so only its contract says what it gives.
// says: longer
/*@ requires 0 <= n <= 1000; decreases n; assigns \nothing; ensures \result == 2 * n; */
static int twice(int n) { return n == 0 ? 0 : 2 + twice(n - 1); }

/*@ requires 0 <= n <= 1000; assigns \nothing; ensures \result == 3 * n; */
static int thrice(int n) {
  int sum = 0;
  /*@ loop invariant 0 <= i <= n && sum == 3 * i; loop assigns i, sum; loop variant n - i; */
  for (int i = 0; i < n; i++) sum += 3;
  return sum;
}

/*@ requires 0 <= n <= 1000; assigns \nothing; */
int longer(int n) {
#ifdef BROKEN
  return twice(n) - thrice(n);
#else
  return thrice(n) - twice(n);
#endif
}

/*@ relational \forall int x, y; x < y ==> \callpure(longer, x) < \callpure(longer, y); */ // fails
