// expect: proved
/*@ requires 0 <= n < 32; assigns \nothing; */
unsigned bit(int n) { return 1u << n; }
