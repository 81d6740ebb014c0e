void divide(int a, int b, int *quotient, int *remainder) {
  *quotient = a / b;
  *remainder = a % b;
}

/*@ requires 0 <= seconds <= 86400;
    ensures \result == seconds / 60; */
int entry(int seconds) {
  int minutes, rest;
  divide(seconds, 60, &minutes, &rest);
  return 60 * minutes + rest;
}
