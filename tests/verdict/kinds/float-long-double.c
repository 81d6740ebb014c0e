// expect: UNSUPPORTED_CONSTRUCT
/*@ assigns \nothing; ensures \result == 1; */ int f(void){ long double a = 1; long double b = a + 1e-18L; return a == b; }
