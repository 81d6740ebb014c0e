// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --timeout 0.6
// open: twice_grows even_sign even_remainder leads_up
// Wrong: false lemmas whose true forms need a late strategy, and so more time.
#include "definitions.h"
//@ lemma twice_positive: \forall integer n; twice(n) > 0;
//@ check lemma twice_grows: \forall integer m, n; m <= n ==> twice(m) < twice(n);
//@ check lemma even_sign: \forall integer n; even(n) ==> n > 0;
//@ check lemma even_remainder: \forall integer n; even(n) ==> n % 4 == 0;
//@ check lemma leads_up: \forall integer a, b; leads(a, b) ==> a < b;
/*@ assigns \nothing; */
void nothing(void) {}
