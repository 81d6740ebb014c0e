// expect: EVA_NOT_RUN
// flags: --level program
// Wrong: the float is 2^55 + 2^32, so this divides by zero. Eva rounds to a double first, and gets 2^55.
int main(void) {
  long n = 36028799166447617L;
  float near = (float)n;
  return 1 / (near == 36028797018963968.0f);
}
