// expect: GOAL_NOT_VALID
// expect 33: LOAD_FAILED
// flags: --level safety
// Wrong: the invariant is false on the first turn.
void f(void) {
  int i = 0;
  //@ loop pragma UNROLL 2; loop invariant 1 <= i <= 5; loop assigns i;
  while (i < 5) i++;
}
