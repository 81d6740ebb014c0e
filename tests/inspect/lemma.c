/*@ lemma wrong: \forall integer a, b; a <= b ==> a < b; */

/*@ assigns \nothing; */
int one(void) { return 1; }
