// expect: LOGIC_NOT_WELL_FOUNDED|LOAD_FAILED
// Wrong: the predicate holds if it does not.
/*@ inductive liar(integer x) { case c: \forall integer x; \let holds = liar(x); !holds ==> liar(x); } */

/*@ assigns \nothing; */
void f(void) {}
