// expect: TERMINATION_NOT_PROVED
/*@ assigns \nothing; ensures \result > 0; */
int f(int n) {
  /*@ ghost
    /@ loop assigns \nothing; @/
    while (n <= 0) { }
  */
  return n;
}
