// expect: proved
// We admit that this comment says admit, and axiom.
/*@ requires d > 0; assigns \nothing; check ensures \result >= 0; */
int admitted(int d) { /*@ check d != 0; */ return 10 / d; }
