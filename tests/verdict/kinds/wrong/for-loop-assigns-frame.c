// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: a loop assigns given only `for a:` is used in every behavior; the loop writes g under `assigns \nothing`.
int g;
/*@ requires 0 <= n <= 10; assigns \nothing; behavior a: assumes n == 0; */
void f(int n){
 /*@ loop invariant 0 <= i <= n; for a: loop assigns i; loop variant n - i; */
 for (int i = 0; i < n; i++) g = 1; }
