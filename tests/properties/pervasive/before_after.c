// No write lowers the counter.
// says: bump writes counter
unsigned counter;
/*@ meta \prop, \name(monotonic), \targets(\ALL), \context(\writing), \at(counter, After) >= \at(counter, Before); */

void bump(void) {
#ifndef BROKEN
  if (counter < 1000)
#endif
    counter = counter + 1; // fails
}
