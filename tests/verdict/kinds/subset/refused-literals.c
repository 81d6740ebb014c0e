// expect: UNSUPPORTED_CONSTRUCT
// says: the alignment of an expression
// says: __builtin_constant_p
// says: does not fit a char
// says: wide character constant
// says: wider than an int
// says: the size of a wide string
// says: a case range
// says: the enumerator ALL
// Wrong, in ways that are not modelled.
char line[64] __attribute__((aligned(32)));
/*@ assigns \nothing; ensures \result == 1; */
int al(void) { return __alignof__(line); }
/*@ assigns \nothing; ensures \result == 0; */
int constant(void){ int k = __builtin_constant_p("abc"); return k; }
/*@ assigns \nothing;
    ensures \result == 321; */
int code(void) { return '\x141'; }
/*@ assigns \nothing;
    ensures \result == 169; */
int acute(void) { return L'é'; }
enum e { A, B, C, D }; struct s { enum e k : 2; long w : 40; };
/*@ assigns \nothing; ensures \result == 1099511627776; */
unsigned long wide(void){ struct { unsigned long w : 40; } v = { 0xffffffffffUL }; return v.w + 1; }
/*@ assigns \nothing; ensures \result == 8; */
int wide_size(void) { return sizeof L"abc"; }
/*@ assigns \nothing; ensures \result == 0; */
int far_range(long l) { switch (l) { case 0x100000000 ... 0x100000001: return 0; } return 0; }
enum { ALL = ~0u };
/*@ assigns \nothing; ensures \result == 1; */
int all_bits(void) { return ALL < 0; }
