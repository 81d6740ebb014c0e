// expect: TERMINATION_NOT_PROVED|LOAD_FAILED
// flags: --level safety
// Wrong: the compiled program never calls wait_for.
/*@ assigns \nothing; ensures x > 0; */
void wait_for(int x) { /*@ loop assigns \nothing; */ while (x <= 0) {} }
int inverse(int x) {
  //@ ghost wait_for(x);
  return 10 / x;
}
