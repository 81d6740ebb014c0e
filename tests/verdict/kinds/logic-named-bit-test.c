// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the definition is false, and WP would read its own.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
//@ logic boolean EITHER(has_bit, bit_test)(integer a, integer b) = \false;
void f(void) { /*@ assert EITHER(has_bit(1, 0) == \false, bit_test(1, 0) == \true); */ }
