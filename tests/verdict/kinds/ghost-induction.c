// expect: proved
/*@ logic integer sum(integer n) = n <= 0 ? 0 : sum(n - 1) + 2; */
/*@ ghost
  /@ requires n >= 0; decreases n; assigns \nothing; ensures sum(n) == 2 * n; @/
  void unroll(int n) { if (n > 0) unroll(n - 1); }
*/
/*@ requires 0 <= n <= 1000; assigns \nothing; ensures \result == sum(n); */
int f(int n) { /*@ ghost unroll(n); */ return 2 * n; }
