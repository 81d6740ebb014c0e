// expect: proved
#define SET(x, v) do { (x) = (v); } while (0)
/*@ assigns \nothing; ensures \result == 4; */
int f(void) { int r; SET(r, 4); return r; }
