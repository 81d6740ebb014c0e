// expect: proved
/*@ logic integer total(int *a, integer lo, integer hi) = lo >= hi ? 0 : a[lo] + total(a, lo + 1, hi);
    logic integer gcd(integer a, integer b) = b == 0 ? a : gcd(b, a % b);
    logic integer digits(integer n) = n < 10 ? 1 : 1 + digits(n / 10);
    logic integer fib(integer n) = n <= 1 ? n : fib(n - 1) + fib(n - 2);
    inductive even(integer n) { case zero: even(0); case step: \forall integer n; even(n) ==> even(n + 2); } */
/*@ requires \valid_read(a); assigns \nothing; ensures \result == total(a, 0, 1); */
int f(int *a) { return *a; }
