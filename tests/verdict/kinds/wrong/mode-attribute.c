// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: mode(QI) makes the type 8 bits wide, so the result is -56.
typedef int i8 __attribute__((mode(QI)));
/*@ assigns \nothing; ensures \result == 200; */
int f(void){ int v = 200; i8 x = v; return x; }
