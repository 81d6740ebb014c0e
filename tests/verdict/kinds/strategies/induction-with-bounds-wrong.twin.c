// Corrected: the lemma stops at the end of the rise.
/*@ logic integer rise(int *t, integer lo, integer hi) =
      hi <= lo ? 0 : rise(t, lo, hi - 1) == hi - 1 - lo && t[hi - 1] > 0 ? hi - lo : rise(t, lo, hi - 1);
    predicate positive(int *t, integer lo, integer hi) = \forall integer k; lo <= k < hi ==> t[k] > 0;
    lemma rise_bounded: \forall int *t, integer lo, hi; lo <= hi ==> 0 <= rise(t, lo, hi) <= hi - lo;
    lemma rise_positive: \forall int *t, integer lo, hi; lo <= hi ==> positive(t, lo, lo + rise(t, lo, hi)); */
/*@ assigns \nothing; */
void nothing(void) {}
