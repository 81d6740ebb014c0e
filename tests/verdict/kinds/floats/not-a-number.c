// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// fails: of_argument of_global of_member one_bound claimed
// Wrong: both tests are false of a NaN, and it has no integer value.
struct reading { double volts, amps; };
double level;
int of_argument(double x) { return x > 10 || x < -10 ? 0 : (int)x; }
int of_global(void) { return level > 10 || level < -10 ? 0 : (int)level; }
/*@ requires \is_finite(r.volts); */
int of_member(struct reading r) { return r.amps > 10 || r.amps < -10 ? 0 : (int)r.amps; }
/*@ requires x >= 0.0; */
double one_bound(double x) { return x * 0.5; }
/*@ requires 0 <= n <= 9; ensures \is_finite(level); */
double claimed(int n) { return n * 0.5; }
