// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --timeout 0.2 --prover z3
// open: twice_positive twice_above stairs_sign stairs_above stairs_closed rabbits_positive rabbits_above digits_positive digits_few gather_closed gap_covers leads_twice by_ranges_sum
// Wrong: the twins of lemmas in induction-on-numbers.c. None is assumed for the next.
#include "definitions.h"
//@ check lemma twice_positive: \forall integer n; twice(n) > 1;
//@ check lemma twice_above: \forall integer n; twice(n) > n + 1;
//@ check lemma stairs_sign: \forall integer n; stairs(n) > 0;
//@ check lemma stairs_above: \forall integer n; stairs(n) >= 2 * n;
//@ check lemma stairs_closed: \forall integer n; -2 <= n ==> 2 * stairs(n) == n * (n + 1);
//@ check lemma rabbits_positive: \forall integer n; rabbits(n) >= 2;
//@ check lemma rabbits_above: \forall integer n; rabbits(n) > n;
//@ check lemma digits_positive: \forall integer n; digits(n) >= 2;
//@ check lemma digits_few: \forall integer n; 0 <= n ==> digits(n) <= n;
//@ check lemma gather_closed: \forall integer n, s; 0 <= n ==> gather(n, s) == s + 2 * n;
//@ check lemma gap_covers: \forall integer i, j; gap(i, j) > j - i;
//@ check lemma leads_twice: \forall integer a, b, c; leads(a, b) && leads(c, b) ==> leads(a, c);
//@ check lemma by_ranges_sum: \forall integer n; 0 <= n ==> \sum(1, n, \lambda integer k; 2) == 2 * n + 2;
/*@ assigns \nothing; */
void nothing(void) {}
