// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: a loop assigns given only `for empty:` hides the array writes; the postcondition is false.
/*@ requires 0 <= n <= 10 && \valid(a + (0..9)) && a[3] == 1; assigns \nothing; ensures a[3] == 1;
    behavior empty: assumes n == 0; ensures \true; */
void f(int *a, int n){
 /*@ loop invariant 0 <= i <= n; for empty: loop assigns i; loop variant n - i; */
 for (int i = 0; i < n; i++) a[i] = 0; }
