// Corrected: each lemma is true.
/*@ logic integer zero(integer n) = n <= 0 ? 0 : zero(n - 1);
    logic integer any(integer n) = n; */
//@ check lemma downwards: \forall integer n; any(n) <= n;
//@ check lemma again: \forall integer n; zero(n) == 0;
//@ lemma first: \forall integer n; zero(n) == 0;
//@ lemma second: \forall integer n; zero(n) == 0;
/*@ assigns \nothing; */
void nothing(void) {}
