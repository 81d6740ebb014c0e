// expect: proved
// expect 25: LOAD_FAILED
// Frama-C 25 has no _Generic.
/*@ assigns \nothing; ensures \result == 13; */
int pick(float x, int n) { return 10 * _Generic(x, float: 1, double: 2, default: 3) + _Generic(n, float: 1, default: 3); }
