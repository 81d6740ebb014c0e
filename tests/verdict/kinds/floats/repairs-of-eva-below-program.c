// expect: safe
// flags: --level safety
// twin: WRONG
// fails: narrowed complement
// With WRONG, Eva would prove the postcondition by a fault of its own.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ requires \is_finite(d) && 0.0 <= d <= 2.0; ensures \result <= 1.0; */
double narrowed(double d) { return EITHER(d <= 1.0, (float)d <= 1.0f) ? d : 1.0; }

/*@ requires \is_finite(d) && 0.0 <= d <= 2.0 && u <= 9; ensures EITHER(~u < 0, ~u > 0); */
double complement(double d, unsigned u) { return d * d; }
