// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: a K&R definition takes a double and is passed an int, with no conversion.
/*@ assigns \nothing; ensures \result == x; */
double id(x) double x; { return x; }
/*@ assigns \nothing; ensures \result == 3.0; */
double f(void){ return id(3); }
