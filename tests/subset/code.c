// Operators, statements and initialisers. tests/programs/subset.rs has the compiler confirm each result.
typedef void VOID;
struct point { int x, y; };
struct box { struct point low, high; };
struct counts { unsigned u : 2; _Bool b : 1; };
enum { IDLE, BUSY };
static const struct point moves[] = { [IDLE] = { 1, 2 }, [BUSY] = { .y = 4 } };

/*@ assigns \nothing; ensures \result == -1280; */
long long char_increment(void) { unsigned char c = 255; signed char s = 127; c++; s += 1; return c + 10 * s; }
/*@ assigns \nothing; ensures \result == 7; */
long long bool_increment(void) { _Bool a = 1, b = 0, c = 0; a++; b--; c += 2; return a + 2 * b + 4 * c; }
/*@ assigns \nothing; ensures \result == 103; */
long long bit_field_increment(void) {
  struct counts c = { 3, 1 }; int old = c.u++; c.b += 1; return old + 10 * c.u + 100 * c.b;
}
/*@ assigns \nothing; ensures \result == 3156; */
long long compound_converts_once(void) { unsigned char c = 200; int i = 7; c /= -2; i *= 0.5; return c + 1000 * i; }
/*@ assigns \nothing; ensures \result == 44; */
long long assignment_has_target_type(void) { unsigned char c; int i = (c = 300); return i; }
/*@ assigns \nothing; ensures \result == 1; */
long long target_is_found_once(void) { int a[2] = { 0, 7 }; int n = ++a[a[0]]; return n; }
/*@ assigns \nothing; ensures \result == 2; */
long long unary_plus(void) { int x = 1; x = +(x + 1); return x; }
/*@ assigns \nothing; ensures \result == 4294967295; */
long long choice_converts(void) { int c = 1; return c ? -1 : 1u; }
/*@ assigns \nothing; ensures \result == 15; */
long long choice_without_middle(void) { static const int kept = 5 ?: 7; int z = 0; return kept + (z ?: 10); }
/*@ assigns \nothing; ensures \result == 20; */
long long comma(void) { int i = 1; int j = (i++, i * 10); return j; }
/*@ assigns \nothing; ensures \result == 1; */
long long short_circuit(void) { int i = 0, z = 0; int r = z && i++; r += !z || i++; return r + 10 * i; }
/*@ assigns \nothing; ensures \result == -31; */
long long division_truncates(void) { int a = -7, b = 2; return a / b * 10 + a % b; }
/*@ assigns \nothing; ensures \result == 8; */
long long expectation_is_long(void) {
  long big = 1L << 32; int cut = __builtin_expect(big, 0); return cut + (int)sizeof __builtin_expect(1, 1);
}
/*@ assigns \nothing; ensures \result == 6; */
long long harmless_discards(void) {
  int unset, a = 6, b = 3; (void)unset; (VOID)a; (void)(a / b); a ? (void)0 : (void)(b / a); return a;
}
/*@ assigns \nothing; ensures \result == 61; */
long long statement_expression(void) { int x = 1; int y = ({ int x = 5; x + 1; }); return x + 10 * y; }
/*@ assigns \nothing; ensures \result == 52; */
long long compound_literal(void) {
  struct point p = (struct point){ .y = 2 }; int *q = (int[]){ 4, 5 }; return p.x + p.y + 10 * q[1];
}
/*@ assigns \nothing; ensures \result == 1; */
long long label_is_converted(void) { unsigned u = -1; switch (u) { case -1: return 1; } return 0; }
/*@ assigns \nothing; ensures \result == 0; */
long long label_is_wide(void) { long l = 1L << 32; switch (l) { case 0: return 1; } return 0; }
/*@ assigns \nothing; ensures \result == 0; */
long long switch_promotes(void) { signed char c = -1; switch (c) { case 255: return 1; } return 0; }
/*@ assigns \nothing; ensures \result == 1; */
long long label_overflows(void) { int i = -2147483647 - 1; switch (i) { case 1 << 31: return 1; } return 0; }
/*@ assigns \nothing; ensures \result == 1; */
long long case_range(void) { int c = 'm'; switch (c) { case 'a' ... 'z': return 1; } return 0; }
/*@ assigns \nothing; ensures \result == 11; */
long long falls_through(void) { int n = 0, c = 1; switch (c) { case 1: n += 1; default: n += 10; } return n; }
/*@ assigns \nothing; ensures \result == 401; */
long long designators(void) {
  struct box b = { .high.y = 4, .low = { 1 } }; return b.low.x + 10 * b.low.y + 100 * b.high.y;
}
/*@ assigns \nothing; ensures \result == 3; */
long long elided_braces(void) { struct box b = { 1, 2, 3 }; return b.high.x + 10 * b.high.y; }
/*@ assigns \nothing; ensures \result == 51; */
long long range_then_cell(void) { int a[4] = { [0 ... 3] = 1, [2] = 5 }; return a[1] + 10 * a[2]; }
/*@ assigns \nothing; ensures \result == 18; */
long long counts_on_from_designator(void) { int a[] = { [2] = 1, 2 }; return a[3] + 10 * a[0] + (int)sizeof a; }
/*@ assigns \nothing; ensures \result == 4; */
long long table_by_enumerator(void) { return moves[BUSY].y + 10 * moves[BUSY].x; }
/*@ assigns \nothing; ensures \result == 100098; */
long long string_fills_array(void) { char s[5] = "ab", t[2] = "cd"; return s[1] + s[4] + 1000 * t[1]; }
/*@ assigns \nothing; ensures \result == 2977233; */
long long string_bytes(void) {
  unsigned char u[] = "\351" "a"; char c[] = "\351"; return u[0] + 1000 * c[0] + 1000000 * (int)sizeof u;
}
/*@ assigns \nothing; ensures \result == 1; */
long long structure_is_copied(void) { struct point a = { 1, 2 }, b = a; a.x = 9; return b.x; }
/*@ assigns \nothing; ensures \result == 1; */
long long own_address(void) { struct ring { struct ring *next; } r = { &r }; return r.next == &r; }
/*@ assigns \nothing; ensures \result == 4; */
long long reversed_subscript(void) { int a[2] = { 3, 4 }; return 1[a]; }
/*@ assigns \nothing; ensures \result == 1; */
long long pointer_to_bool(void) { int x = 0; int *p = &x, *none = 0; _Bool yes = p, no = none; return yes + 2 * no; }
/*@ assigns \nothing; ensures \result == 1; */
long long float_to_bool(void) { double half = 0.5, zero = 0.0; _Bool yes = half, no = zero; return yes + 2 * no; }
/*@ assigns \nothing; ensures \result == 5; */
long long float_test(void) { double half = 0.5, zero = 0.0; return (half ? 1 : 0) + (zero ? 2 : 0) + 4 * !zero; }
/*@ assigns \nothing; ensures \result == 12; */
long long pointer_initialiser(void) { int x = 1, y = 2; int *all[3] = { &x, &y }; return *all[1] + 10 * !all[2]; }
/*@ assigns \nothing; ensures \result == 1; */
long long float_is_zeroed(void) { double d[2] = { 1.5 }; return d[1] == 0.0; }
