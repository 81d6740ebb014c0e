// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: mode(QI) makes x 8 bits wide, so the result is -56.
/*@ assigns \nothing; ensures \result == 200; */
int f(void){ int v = 200; int x __attribute__((mode(QI))) = v; return x; }
