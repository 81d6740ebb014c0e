// Corrected: the argument is bounded on both sides. The other functions have witnesses.
/*@ requires 0.0 <= x <= 10.0; */
double one_bound(double x) { return x * 0.5; }
