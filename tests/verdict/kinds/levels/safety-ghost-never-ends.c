// expect: TERMINATION_NOT_PROVED
// flags: --level safety
// Wrong: only the ghost loop keeps the division from being reached.
int inverse(int x) {
  /*@ ghost /@ loop assigns \nothing; @/ while (x == 0) {} */
  /*@ ghost /@ loop assigns \nothing; @/ while (x == -1) {} */
  return 10 / x;
}
