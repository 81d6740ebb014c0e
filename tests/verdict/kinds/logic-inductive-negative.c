// expect: LOGIC_NOT_WELL_FOUNDED|LOAD_FAILED
/*@ inductive liar(integer n) { case flip: \forall integer n; !liar(n) ==> liar(n); } */
/*@ requires liar(n); assigns \nothing; */
void f(int n) { (void)n; }
