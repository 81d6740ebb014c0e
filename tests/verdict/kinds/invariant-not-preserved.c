// expect: GOAL_NOT_VALID
// reason: preservation
/*@ requires 0 < n < 100; assigns \nothing; */
void count(int n) {
  /*@ loop invariant 0 <= i < n; loop assigns i; loop variant n - i; */
  for (int i = 0; i < n; i++) { }
}
