// expect: UNSUPPORTED_CONSTRUCT
// says: '\\e'
// says: '\002\000'
// says: L'\001\000'
// says: 'ab'
// says: L"\19"
// says: "\x20"
// says: 0.1L
// says: 1e50f
// Frama-C misreads each of these constants.

/*@ assigns \nothing; ensures '\e' == 23653; */
void f11(void) {}

/*@ assigns \nothing; ensures '\x020' == 512; */
void f12(void) {}

/*@ assigns \nothing; ensures L'\x0100' == 4294967296; */
void f13(void) {}

/*@ assigns \nothing; ensures 'ab' == 24930; */
void f14(void) {}

/*@ assigns \nothing; ensures sizeof(L"\19") == 4; */
void f15(void) {}

/*@ assigns \nothing; ensures sizeof("\x2" "0") == 2; */
void f16(void) {}

/*@ assigns \nothing; ensures 0.1L == 0.1d; */
void f17(void) {}

/*@ assigns \nothing; ensures 1e50f > 0; */
void f18(void) {}
