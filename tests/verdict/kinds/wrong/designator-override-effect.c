// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: gcc does not evaluate the overridden i++.
/*@ assigns \nothing; ensures \result == 1; */
int f(void){ int i = 0; int a[1] = { [0] = i++, [0] = 7 }; return i; }
