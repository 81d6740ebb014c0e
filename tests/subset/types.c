// Literals, enumerations, conversions and layouts. tests/programs/subset.rs has the compiler confirm each result.
#include <stddef.h>
enum { SLOTS = 6 };
enum level { LOW = 1u, HIGH = 2L };
enum narrow { LAST_BYTE = (unsigned char)255, AFTER_BYTE };
enum __attribute__((packed)) tiny { TINY_A = 255, TINY_B };
enum flags { FIRST_FLAG = 1, TOP_FLAG = 1u << 31 };
enum { SIGN_BIT = 1 << 31, MINUS_TWO = -2, MINUS_ONE };
struct __attribute__((packed)) tight { char c; int i; };
struct roomy { char c; int i __attribute__((aligned(16))); };
#pragma pack(push, 2)
struct by_two { char c; long l; };
#pragma pack(pop)
struct tail { int n; short cells[]; };
struct empty_tail { char n; int cells[0]; };
struct bits { unsigned u : 3; int s : 4; _Bool b : 1; unsigned whole : 32; };
const int least = 1 << 31;

/*@ assigns \nothing; ensures \result == 1; */
long long enumerator_is_int(void) { int i = -1; return i < SLOTS; }
/*@ assigns \nothing; ensures \result == 41; */
long long enumerator_ignores_its_initialiser(void) { return (LOW - 2 < 0) + 10 * (int)sizeof HIGH; }
/*@ assigns \nothing; ensures \result == 256; */
long long enumerator_counts_on_in_int(void) { return AFTER_BYTE; }
/*@ assigns \nothing; ensures \result == 258; */
long long packed_enumeration_holds_its_last(void) { enum tiny t = TINY_B; return t + (int)sizeof t; }
/*@ assigns \nothing; ensures \result == 2147483648; */
long long large_enumerator_is_unsigned(void) { return TOP_FLAG; }
/*@ assigns \nothing; ensures \result == -2147483648; */
long long negative_enumerators(void) { return SIGN_BIT + 1LL + MINUS_ONE; }
/*@ assigns \nothing; ensures \result == 4294967295; */
long long enumeration_is_unsigned(void) { enum level l = LOW; return l - 2; }
/*@ assigns \nothing; ensures \result == 4294967295; */
long long enumerator_is_shadowed(void) { unsigned SLOTS = 1; return SLOTS - 2; }
/*@ assigns \nothing; ensures \result == -23; */
long long high_character(void) { return '\351'; }
/*@ assigns \nothing; ensures \result == 249301; */
long long two_characters(void) { return ('GO' - 'OK' < 0) + 10 * 'ab'; }
/*@ assigns \nothing; ensures \result == -10395037; */
long long four_characters(void) { return '\377abc'; }
/*@ assigns \nothing; ensures \result == 11167; */
long long escapes(void) { return '\a' + 100 * '\x41' + 10000 * '\0' + L'\x1234'; }
/*@ assigns \nothing; ensures \result == 4884; */
long long literal_types(void) {
  return sizeof 0x80000000 + 10 * sizeof 2147483648 + 100 * sizeof 1ul + 1000 * sizeof 'a';
}
/*@ assigns \nothing; ensures \result == 61; */
long long hexadecimal_is_unsigned(void) { return (-0x80000000 > 0) + 2 * (-2147483648 > 0) + 017 * 0b100; }
/*@ assigns \nothing; ensures \result == 6000000000000000000; */
long long large_float_to_integer(void) { double d = 6e18; return (long)d; }
/*@ assigns \nothing; ensures \result == -2; */
long long float_truncates(void) { double d = -2.75; return (int)d; }
/*@ assigns \nothing; ensures \result == 36028801313931264; */
long long integer_to_float(void) { long n = 36028799166447617L; return (long)(float)n; }
/*@ assigns \nothing; ensures \result == 1; */
long long hexadecimal_float(void) { return 0x2.00000200000000004p0f > 2.0f; }
/*@ assigns \nothing; ensures \result == 1; */
long long decimal_float(void) { return 1.0000000596046447753906251f > 1.0f; }
/*@ assigns \nothing; ensures \result == 16777216; */
long long float_sum(void) { float a = 16777216.0f, b = 1.0f; return (long)(a + b); }
/*@ assigns \nothing; ensures \result == 1; */
long long to_bool(void) { int n = 256; _Bool b = n; return b; }
/*@ assigns \nothing; ensures \result == 1; */
long long long_to_bool(void) { long n = 1L << 32; _Bool b = n; return b; }
/*@ assigns \nothing; ensures \result == 65335944; */
long long narrowing(void) { int n = 200; signed char c = n; unsigned short s = -n; return c + 1000 * s; }
/*@ assigns \nothing; ensures \result == 2; */
long long mixed_signs(void) { int i = -1; unsigned u = 1; long l = -1; return (i < u) + 2 * (l < u); }
/*@ assigns \nothing; ensures \result == 3744; */
long long promotion(void) { unsigned char c = 255; return ~c + 1000 * (int)sizeof(+c); }
/*@ assigns \nothing; ensures \result == 4294967292; */
long long shift_takes_left_type(void) { unsigned u = 0x80000000u; return (u << 1L) + (-8 >> 1); }
/*@ assigns \nothing; ensures \result == 7; */
long long bit_field_promotes(void) {
  struct bits b = { 1, -1, 1, 1 }; return (b.u - 2 < 0) + 2 * (b.whole - 2 > 0) + 4 * ((unsigned)b.u - 2 > 0);
}
/*@ assigns \nothing; ensures \result == 103205; */
long long layouts(void) { return sizeof(struct tight) + 100 * sizeof(struct roomy) + 10000 * sizeof(struct by_two); }
/*@ assigns \nothing; ensures \result == 40404; */
long long open_arrays(void) {
  return sizeof(struct tail) + 100 * sizeof(struct empty_tail) + 10000 * offsetof(struct tail, cells);
}
/*@ assigns \nothing; ensures \result == 16; */
long long alignment_of_type(void) { return __alignof__(struct roomy); }
/*@ assigns \nothing; ensures \result == 4464; */
long long type_of(void) { short s = 1; __typeof__(s + s) wide = 70000; __typeof__(s) narrow = wide; return narrow; }
/*@ assigns \nothing; ensures \result == 414; */
long long size_is_not_evaluated(void) {
  int i = 1; unsigned long n = sizeof(i++); return n + 10 * i + 100 * sizeof "abc";
}
/*@ assigns \nothing; ensures \result == -2147483648; */
long long overflowing_constant(void) { return least; }
