// expect: proved
/*@ predicate zeroed(int *a, integer n) = \forall integer k; 0 <= k < n ==> a[k] == 0; */
/*@ requires x >= 5 && x <= 5; assigns \nothing; ensures x == 5 ==> \result == 10; ensures zeroed(a, 0); */
int f(int x, int *a) { (void)a; return 2 * x; }
