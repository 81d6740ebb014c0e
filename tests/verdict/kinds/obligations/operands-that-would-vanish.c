// expect: safe
// flags: --level safety
// twin: WRONG
// fails: empty_branch empty_branches empty_loop empty_body compared_body zero_product zero_shifted wrapped_zero
// fails: folded_branch literal_in_an_arm
// With WRONG, an operand fails that has no effect on the result.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#define LOG(x)

/*@ requires z == EITHER(1, 0) && 0 <= a < 100; */
void empty_branch(int a, int z) {
  if (a / z) LOG(a);
}

/*@ requires z == EITHER(1, 0) && 0 <= a < 100; */
void empty_branches(int a, int z) {
  if (a / z) ; else ;
}

/*@ requires z == EITHER(1, 0) && 0 <= a < 100; */
void empty_loop(int a, int z) {
  if (a / z) do ; while (0);
}

/*@ requires z == EITHER(1, 0) && 0 <= a < 100; */
void empty_body(int a, int z) {
  if (a / z) ({ ; });
}

/*@ requires z == EITHER(1, 0) && 0 <= a < 100; */
void compared_body(int a, int z) {
  ({ a / z; }) == 0;
}

/*@ requires z == EITHER(1, 0) && 0 <= a < 100; */
void zero_product(int a, int z) {
  _Bool r = (0 * a) * (a / z);
}

/*@ requires z == EITHER(1, 0) && 0 <= a < 100; */
void zero_shifted(int a, int z) {
  _Bool r = (0 & a) << (40 - 39 * z);
}

/*@ requires z == EITHER(1, 0) && 0 <= a < 100; */
void wrapped_zero(int a, int z) {
  _Bool r = (a / z) * (65536u * 65536u);
}

/*@ requires z == EITHER(1, 0) && 0 <= a < 100; */
void folded_branch(int a, int z) {
  if (a / z) if (0) { a = 1; }
}

int literal_in_an_arm(void) {
  int one = 1, *p;
  if (1) p = EITHER(&one, (int[]){1});
  return *p;
}

/* The search for a zero must not double with each factor. */
#define TEN(x) x * k * k * k * k * k * k * k * k * k * k
unsigned power(unsigned k) { return TEN(TEN(TEN(TEN(k)))) * (k + 1); }
