// A comparator with a loop.
// says: compare
struct word { int letters[4]; };

/*@ assigns \result \from a, b; */
int compare(struct word a, struct word b) {
  /*@ loop invariant 0 <= i <= 4;
      loop invariant \forall integer k; 0 <= k < i ==> a.letters[k] == b.letters[k];
      loop assigns i; loop variant 4 - i; */
  for (int i = 0; i < 4; i++) {
    if (a.letters[i] < b.letters[i]) return -1;
    if (a.letters[i] > b.letters[i]) return 1;
  }
#ifndef BROKEN
  return 0;
#else
  return 1;
#endif
}
/*@ relational \forall struct word a, b; \callpure(compare, a, b) == -\callpure(compare, b, a); */ // fails
