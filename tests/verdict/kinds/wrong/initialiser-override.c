// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: the later initialiser replaces the whole member, so y is 0.
struct pt { int x, y; };
struct box { struct pt lo; int id; };
/*@ assigns \nothing; ensures \result == 9; */
int height(void) { struct box b = { .lo.y = 9, .lo = { 3 } }; return b.lo.y; }
