// What is in range at entry is in range at the end, and callers owe nothing.
// says: step returns
// witness: 9
int level;

/*@ meta \prop, \name(in_range), \targets(step), \context(\conditional_invariant), 0 <= level <= 9; */

void step(void) {
#ifdef BROKEN
  if (level <= 9) level++;
#else
  if (level < 9) level++;
#endif
  return; // fails
}

void misuse(void) {
  level = 100;
  step();
}
