// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --timeout 0.2 --prover z3
// open: tally_least tally_most tally_split tally_grows tally_frame tally_shift tally_none tally_witness total_frame total_bound tail_frame tail_last tail_total peak_above peak_below below_shift
// Wrong: the twin of each lemma in induction-on-ranges.c. None is assumed for the next.
#include "definitions.h"
//@ check lemma tally_least: \forall int *t, integer lo, hi, x; tally(t, lo, hi, x) >= 1;
//@ check lemma tally_most: \forall int *t, integer lo, hi, x; lo <= hi ==> tally(t, lo, hi, x) < hi - lo;
//@ check lemma tally_split: \forall int *t, integer lo, at, hi, x; lo <= at ==> tally(t, lo, hi, x) == tally(t, lo, at, x) + tally(t, at, hi, x);
//@ check lemma tally_grows: \forall int *t, integer lo, at, hi, x; at <= hi ==> tally(t, lo, at, x) < tally(t, lo, hi, x);
//@ check lemma tally_frame{A,B}: \forall int *t, integer lo, hi, x; same{A,B}(t, lo, hi - 1) ==> tally{A}(t, lo, hi, x) == tally{B}(t, lo, hi, x);
//@ check lemma tally_shift: \forall int *t, integer d, n, x; tally(t + d, 0, n, x) == tally(t, 0, d + n, x);
//@ check lemma tally_none: \forall int *t, integer lo, hi, x; below(t, lo + 1, hi, x) ==> tally(t, lo, hi, x) == 0;
//@ check lemma tally_witness: \forall int *t, integer lo, hi, x; tally(t, lo, hi, x) > 0 ==> \exists integer k; lo < k < hi && t[k] == x;
//@ check lemma total_frame{A,B}: \forall int *t, integer n; same{A,B}(t, 1, n) ==> total{A}(t, n) == total{B}(t, n);
//@ check lemma total_bound: \forall int *t, integer n; 0 <= n && below(t, 0, n, 10) ==> total(t, n) <= 8 * n;
//@ check lemma tail_frame{A,B}: \forall int *t, integer i, n; same{A,B}(t, i + 1, n) ==> tail{A}(t, i, n) == tail{B}(t, i, n);
//@ check lemma tail_last: \forall int *t, integer i, n; i <= 1 + n ==> tail(t, i, n + 1) == tail(t, i, n) + t[n];
//@ check lemma tail_total: \forall int *t, integer i, n; -1 <= i <= n ==> total(t, i) + tail(t, i, n) == total(t, n);
//@ check lemma peak_above: \forall int *t, integer k, n; 0 <= k <= n ==> t[k] <= peak(t, n);
//@ check lemma peak_below: \forall int *t, integer n, x; 0 <= n && below(t, 0, n, x) ==> peak(t, n) < x;
//@ check lemma below_shift: \forall int *t, integer d, n, x; below(t + d, 0, n, x) ==> below(t, d, d + n + 1, x);
/*@ assigns \nothing; */
void nothing(void) {}
