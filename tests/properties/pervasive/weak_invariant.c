// The invariant holds at the start, and between calls.
// says: main starts
#ifndef BROKEN
int low = 1, high = 2;
#else
int low = 3, high = 2;
#endif
/*@ meta \prop, \name(ordered), \targets(\union(raise, main)), \context(\weak_invariant), low <= high; */

/*@ assigns low, high; ensures low == 5 && high == 9; */
void raise(void) { low = 5; high = 9; }

int main(void) { // fails
  raise();
  return 0;
}
