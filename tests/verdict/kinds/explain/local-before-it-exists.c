// expect: LOAD_FAILED
// says: use LoopEntry
void count_down(void) {
  int left = 5;
  /*@ loop invariant left <= \at(left, Pre); loop assigns left; */
  while (left > 0) left--;
}
