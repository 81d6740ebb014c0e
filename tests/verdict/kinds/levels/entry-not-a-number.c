// expect: EVA_NOT_RUN
// flags: --level program --entry scale
// Wrong: both tests are false of a NaN, and it has no integer value.
int scale(double x) {
  return x > 10 || x < -10 ? 0 : (int)x;
}
