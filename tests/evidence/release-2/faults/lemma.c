/*@ lemma grows: \forall integer x; x < 2 * x; */

/*@ assigns \nothing; ensures \result == 0; */
int zero(void) { return 0; }
