// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: __builtin_constant_p of a literal is 1 in gcc.
/*@ assigns \nothing; ensures \result == 0; */
int f(void){ int k = __builtin_constant_p("abc"); return k; }
