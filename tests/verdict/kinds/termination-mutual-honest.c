// expect: proved
/*@ requires n >= 0; decreases n; assigns \nothing; ensures \result == n % 2; */
int odd(int n);
/*@ requires n >= 0; decreases n; assigns \nothing; ensures \result == 1 - n % 2; */
int even(int n) { return n == 0 ? 1 : odd(n - 1); }
int odd(int n) { return n == 0 ? 0 : even(n - 1); }
