// The invariant holds after every write.
// says: slide writes low
int low, high;
/*@ meta \prop, \name(ordered), \targets(\ALL), \context(\strong_invariant), low <= high; */

/*@ requires high < 100; */
void slide(void) {
  /*@ loop invariant 0 <= i <= 3 && high < 100 + i; loop assigns i, low, high; loop variant 3 - i; */
  for (int i = 0; i < 3; i++) {
#ifndef BROKEN
    high++;
    low++;
#else
    low++; // fails
    high++;
#endif
  }
}
