// Corrected: each lemma is true.
#include "definitions.h"
//@ lemma twice_positive: \forall integer n; twice(n) > 0;
//@ check lemma twice_grows: \forall integer m, n; m <= n ==> twice(m) <= twice(n);
//@ check lemma even_sign: \forall integer n; even(n) ==> n >= 0;
//@ check lemma even_remainder: \forall integer n; even(n) ==> n % 2 == 0;
//@ check lemma leads_up: \forall integer a, b; leads(a, b) ==> a <= b;
/*@ assigns \nothing; */
void nothing(void) {}
