// Versions are ordered part by part.
// says: order
// witness: part[
struct version { unsigned char part[200]; const char *label; };

/*@ assigns \nothing; */
int order(struct version a, struct version b) {
  /*@ loop invariant 0 <= i <= 3; loop invariant \forall integer k; 0 <= k < i ==> a.part[k] == b.part[k];
      loop assigns i; loop variant 3 - i; */
  for (int i = 0; i < 3; i++) {
    if (a.part[i] < b.part[i]) return -1;
#ifdef BROKEN
    if (a.part[i] > b.part[i]) return i;
#else
    if (a.part[i] > b.part[i]) return 1;
#endif
  }
  return 0;
}

/*@ relational \forall struct version x, y; \callpure(order, x, y) == -\callpure(order, y, x); */ // fails
