// expect: LEMMA_NOT_PROVED
// open: first again downwards
// Wrong: each would follow from itself, from a later lemma, or from an induction with no least case.
/*@ logic integer zero(integer n) = n <= 0 ? 0 : zero(n - 1);
    logic integer any(integer n) = n; */
//@ check lemma downwards: \forall integer n; any(n) < n;
//@ check lemma again: \forall integer n; zero(n) == 1;
//@ lemma first: \forall integer n; zero(n) == 1;
//@ lemma second: \forall integer n; zero(n) == 1;
/*@ assigns \nothing; */
void nothing(void) {}
