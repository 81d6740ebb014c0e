// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --timeout 0.2 --prover z3
// fails: be32 field align set_flag undo merge turn cell tiles
// Wrong: the twin of each function in bits.c.
#include <stdint.h>
/*@ requires \valid_read(p + (0 .. 3)); assigns \nothing;
    ensures \result == p[0] * 16777216 + p[1] * 65536 + p[2] * 256 + p[3]; */
uint32_t be32(const uint8_t *p) { return (uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 7 | p[3]; }
/*@ assigns \nothing; ensures \result == x / 16 % 8; */
unsigned field(unsigned x) { return (x & 0xf0) >> 4; }
/*@ requires x < 4000; assigns \nothing; ensures \result % 8 == 0 && x <= \result < x + 8; */
unsigned align(unsigned x) { return (x + 8) & ~7u; }
/*@ requires n < 32; assigns \nothing; ensures (\result & 1 << n) != 0; */
uint32_t set_flag(uint32_t x, unsigned n) { return x ^ 1u << n; }
/*@ assigns \nothing; ensures \result == x; */
uint32_t undo(uint32_t x, uint32_t key) { x ^= key; key ^= x; x ^= key; return (key & 0xffff) | (x & 0xffff0000); }
/*@ assigns \nothing; ensures \result == (uint32_t)((a & ~m) | (b & m)); */
uint32_t merge(uint32_t a, uint32_t b, uint32_t m) { return b ^ ((a ^ b) & m); }
/*@ assigns \nothing; ensures \result == x; */
uint32_t turn(uint32_t x) { uint32_t y = x << 5 | x >> 27; return y >> 5 | y << 26; }
/*@ requires row < h <= 1000 && column < w <= 1000 && \valid_read(t + (0 .. w * h - 1)); assigns \nothing; */
int cell(const int *t, unsigned row, unsigned column, unsigned w, unsigned h) { return t[row * h + column]; }
/*@ requires 0 <= w <= 40 && 0 <= h <= 40; assigns \nothing; ensures \result <= 39999; */
int tiles(int w, int h) { int n = (w * h) >> 3; return n * n; }
