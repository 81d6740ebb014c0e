// expect: UNSUPPORTED_CONSTRUCT
// reason: WP proves nothing about widened
/*@ assigns \nothing; ensures \result == 1; */
int widened(void) { long double one = 1; return (int)one; }
/*@ assigns \nothing; ensures \result == 2; */
int caller(void) { return widened() + 1; }
