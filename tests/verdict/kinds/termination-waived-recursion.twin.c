// Corrected: the argument decreases, and nothing is waived.
/*@ requires n >= 0; decreases n; assigns \nothing; */
void f(int n) { if (n > 0) f(n - 1); }
