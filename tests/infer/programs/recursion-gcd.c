int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

/*@ requires a > 0 && b >= 0;
    ensures \result > 0; */
int entry(int a, int b) { return gcd(a, b); }
