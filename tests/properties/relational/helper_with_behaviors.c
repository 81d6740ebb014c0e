// A helper with no body is a function of the structure that it is given.
// says: before
// others: ASSUMED_CALLEE_CONTRACT ANNOTATION_IGNORED
struct hand { int card[5]; };

/*@ assigns \result \from h;
    behavior low: assumes h.card[0] < 5; assigns \result \from h; ensures 0 <= \result < 10;
    behavior high: assumes h.card[0] >= 5; assigns \result \from h; ensures 10 <= \result < 20; */
int rank(struct hand h);

/*@ assigns \nothing; */
int before(struct hand a, struct hand b) {
#ifdef BROKEN
  return rank(a) - rank(b) + (a.card[1] > 0);
#else
  return rank(a) - rank(b);
#endif
}

/*@ relational \forall struct hand x, y; \callpure(before, x, y) == -\callpure(before, y, x); */ // fails
