// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED
// says: bad_partial_cell
// says: bad_overlap
// says: bad_source_size
// says: bad_signed_fill
// says: bad_wide_fill
// says: bad_short_fill
// says: bad_byte_order
// says: bad_padding
// says: bad_uninitialised
// says: bad_bool
// says: bad_literal
// Wrong: each function misuses memcpy or its kin, or claims too much of it.
#include <stdint.h>
#include <string.h>
struct padded { char c; int n; };

/*@ requires \valid(d + (0 .. 3)) && \valid_read(s + (0 .. 4)) && \separated(d + (0 .. 4), s + (0 .. 4)); */
void bad_partial_cell(int *d, const int *s) { memcpy(d, s, 17); }

/*@ requires \valid(a + (0 .. 7)); */
void bad_overlap(uint8_t *a) { memcpy(a, a + 1, 4); }

/*@ requires \valid(d + (0 .. 7)) && \valid_read(s) && \separated(d + (0 .. 7), s); */
void bad_source_size(uint8_t *d, const uint32_t *s) { memcpy(d, s, 8); }

/*@ requires \valid(b + (0 .. 3)) && 0 <= shade <= 255; assigns b[0 .. 3]; ensures b[0] == shade; */
void bad_signed_fill(char *b, int shade) { memset(b, shade, 4); }

/*@ requires \valid(a); assigns *a; ensures *a == 1; */
void bad_wide_fill(int *a) { memset(a, 1, sizeof *a); }

/*@ requires \valid(a); assigns *a; ensures *a == 0; */
void bad_short_fill(int *a) { memset(a, 0, 2); }

/*@ requires \valid_read(b + (0 .. 1)); assigns \nothing; ensures \result == 256 * b[0] + b[1]; */
int bad_byte_order(const uint8_t *b) { uint16_t v; memcpy(&v, b, 2); return v; }

/*@ requires \valid_read(a) && \valid_read(b) && a->c == b->c && a->n == b->n; assigns \nothing; ensures \result == 0; */
int bad_padding(const struct padded *a, const struct padded *b) { return memcmp(a, b, sizeof *a); }

/*@ requires \valid(out); assigns *out; ensures *out == *out; */
void bad_uninitialised(int *out) { int n; memcpy(out, &n, sizeof n); }

/*@ requires \valid(b); */
void bad_bool(_Bool *b) { memset(b, 2, 1); }

/*@ requires \valid(d + (0 .. 7)); */
void bad_literal(char *d) { memcpy(d, "abc", 5); }
