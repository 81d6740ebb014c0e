int midpoint(int a, int b) { return a + (b - a) / 2; }
int share(int total, int parts) { return total / parts; }

/*@ requires 0 <= a <= b && 0 <= parts;
    ensures 0 <= \result <= b; */
int entry(int a, int b, int parts) { return share(midpoint(a, b), parts); }
