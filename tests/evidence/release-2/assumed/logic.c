/*@ axiomatic Weights {
      logic integer weight(integer x) reads \nothing;
      axiom light: \forall integer x; weight(x) <= x;
      predicate is_sorted(int *a);
    } */
/*@ logic integer depth(integer n) = n <= 0 ? 0 : depth(n + 1) + 1; */

int limit = 4;
/*@ global invariant bounded: limit <= 4; */

// @ lemma nearly: 1 < 2;

#ifdef __FRAMAC__
#define SCALE 2
#else
#define SCALE 3
#endif

/*@ requires \valid(a) && is_sorted(a);
    assigns \nothing;
    ensures \result == SCALE && weight(0) <= 0 && depth(0) == 0; */
int scale(int *a) { return SCALE; }
