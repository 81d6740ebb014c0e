// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: the range is empty, as the switch is unsigned.

//@ ensures \result;
int f(void) {
  switch (1u) { case -2 ... 2: return 1; }
  return 0;
}
