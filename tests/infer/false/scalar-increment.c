int next(int x) { return x + 1; }

/*@ requires 0 <= x <= 1000;
    ensures \result == x + 3; */
int entry(int x) { return next(next(x)); }
