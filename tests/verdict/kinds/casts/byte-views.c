// expect: safe
// flags: --level safety
// The bytes of an object are read or written while nothing else reaches it.
#include <stddef.h>
#include <stdint.h>
struct header { uint16_t kind; uint8_t flags; uint32_t length; };

/*@ requires \valid_read((uint8_t *)data + (0 .. n - 1)); assigns \nothing; */
uint8_t checksum(const void *data, size_t n) {
  const uint8_t *p = data;
  uint8_t sum = 0;
  /*@ loop invariant 0 <= i <= n; loop assigns i, sum; */
  for (size_t i = 0; i < n; i++) sum ^= p[i];
  return sum;
}

/*@ requires \valid(p + (0 .. n - 1)); assigns p[0 .. n - 1]; ensures \forall integer k; 0 <= k < n ==> p[k] == 0; */
void wipe(uint8_t *p, size_t n) {
  /*@ loop invariant 0 <= i <= n && \forall integer k; 0 <= k < i ==> p[k] == 0; loop assigns i, p[0 .. n - 1]; */
  for (size_t i = 0; i < n; i++) p[i] = 0;
}

/*@ requires \valid_read(h); assigns \nothing; */
uint8_t of_header(const struct header *h) { return checksum(h, sizeof *h); }

/*@ requires \valid(h); assigns *h; ensures h->length == 0; */
void reset(struct header *h) { wipe((uint8_t *)h, sizeof *h); }

/*@ requires \valid(out + (0 .. 3)); assigns out[0 .. 3]; */
void serialise(uint8_t *out, uint32_t v) {
  const uint8_t *p = (const uint8_t *)&v;
  /*@ loop invariant 0 <= i <= 4; loop assigns i, out[0 .. 3]; */
  for (int i = 0; i < 4; i++) out[i] = p[i];
}

/*@ assigns \nothing; ensures \result == 1; */
int is_little_endian(void) { uint16_t one = 1; return *(unsigned char *)&one; }

/*@ assigns \nothing; ensures \result == 0x0201; */
int assembled(void) { uint16_t v; uint8_t *p = (uint8_t *)&v; p[0] = 1; p[1] = 2; return v; }

/*@ assigns \nothing; */
int of_array(void) { int t[3] = { 1, 2, 3 }; char name[] = "abc"; return checksum(t, sizeof t) + checksum(name, 3); }
