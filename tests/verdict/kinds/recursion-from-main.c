// expect: proved
/*@ requires 0 <= n <= 100; decreases n; assigns \nothing; ensures \result == 2 * n; */
int twice(int n) { return n == 0 ? 0 : twice(n - 1) + 2; }
/*@ assigns \nothing; ensures \result == 6; */
int main(void) { return twice(3); }
