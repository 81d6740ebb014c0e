// expect: LEMMA_NOT_PROVED
// flags: --timeout 0.6
// open: rise_positive
// Wrong: the cell after the rise need not be positive.
/*@ logic integer rise(int *t, integer lo, integer hi) =
      hi <= lo ? 0 : rise(t, lo, hi - 1) == hi - 1 - lo && t[hi - 1] > 0 ? hi - lo : rise(t, lo, hi - 1);
    predicate positive(int *t, integer lo, integer hi) = \forall integer k; lo <= k < hi ==> t[k] > 0;
    lemma rise_bounded: \forall int *t, integer lo, hi; lo <= hi ==> 0 <= rise(t, lo, hi) <= hi - lo;
    lemma rise_positive: \forall int *t, integer lo, hi; lo <= hi ==> positive(t, lo, lo + rise(t, lo, hi) + 1); */
/*@ assigns \nothing; */
void nothing(void) {}
