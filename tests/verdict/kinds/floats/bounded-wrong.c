// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// says: in_nan
// says: in_quotient
// says: in_bound
// says: in_cell
// says: in_global
// says: in_callee
// says: in_cast
double in_nan(double x) { return x * 1.0; }
/*@ requires \is_finite(x) && 0.0 <= x <= 1.0; */
double in_quotient(double x) { return 1.0 / x; }
/*@ requires \is_finite(x) && 0.0 <= x <= 100.0; ensures \result < 50.0; */
double in_bound(double x) { return x * 0.5; }
/*@ requires \valid(a) && \valid(b); */
double in_cell(double *a, double *b) { *a = 1.0; *b = 0.0; return 1.0 / *a; }
double gain = 1.0;
double in_global(void) { return 2.0 * gain; }
/*@ assigns \nothing; */
double one(void) { return 1.0; }
double in_callee(void) { return 2.0 * one(); }
/*@ requires \is_finite(x) && 0.0 <= x <= 30000.0; */
short in_cast(double x) { return (short)(x * 2.0); }
