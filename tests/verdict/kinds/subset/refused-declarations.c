// expect: UNSUPPORTED_CONSTRUCT
// says: the attribute mode
// says: no prototype
// says: the attribute scalar_storage_order
// says: #pragma GCC optimize
// Wrong: each relies on a declaration that Frama-C would misread.
typedef int i8 __attribute__((mode(QI)));
/*@ assigns \nothing; ensures \result == 200; */
int through_typedef(void){ int v = 200; i8 x = v; return x; }
/*@ assigns \nothing; ensures \result == x; */
double id(x) double x; { return x; }
/*@ assigns \nothing; ensures \result == 3.0; */
double unconverted(void){ return id(3); }
struct __attribute__((scalar_storage_order("big-endian"))) wire { int word; };
/*@ requires \valid_read(w); assigns \nothing; ensures \result == w->word; */
int stored(struct wire *w) { return w->word; }
#pragma GCC optimize("fast-math")
/*@ assigns \nothing; ensures \result == 1; */
int after_pragma(void) { return 1; }
