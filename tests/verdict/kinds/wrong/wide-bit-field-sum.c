// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: gcc computes w + 1 in 40 bits, giving 0.
enum e { A, B, C, D }; struct s { enum e k : 2; long w : 40; };
/*@ assigns \nothing; ensures \result == 1099511627776; */
unsigned long f(void){ struct { unsigned long w : 40; } v = { 0xffffffffffUL }; return v.w + 1; }
