// Each function that has a parameter `slot` gets one in range.
// says: last calls get
/*@ meta \prop, \name(in_range), \targets(\ALL), \context(\precond), \tguard(0 <= \formal(slot) < 4); */
int table[4];

/*@ assigns \nothing; */
int get(int slot) { return table[slot]; }

/*@ assigns \nothing; */
int last(int n) {
#ifndef BROKEN
  if (n > 3) return 0;
#endif
  return n < 0 ? 0 : get(n); // fails
}
