// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// says: the assignment of a `?:`
// Wrong: the result of the call is rounded to a float.

//@ assigns \nothing; ensures \result == 16777217;
int big(void) { return 16777217; }

//@ requires c; ensures \result == 16777217;
int f(int c) {
  int x;
  x = c ? big() : 0.5f;
  return x;
}
