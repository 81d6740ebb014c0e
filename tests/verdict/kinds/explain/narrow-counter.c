// expect: TERMINATION_NOT_PROVED
// flags: --infer --timeout 1
// cause: wrong
// Wrong: with a length above 255 the loop never ends.
#include <stdint.h>
/*@ requires \valid_read(p + (0 .. len-1)); assigns \nothing; */
uint16_t sum16(const uint8_t *p, uint16_t len) {
  uint16_t s = 0;
  for (uint8_t pos = 0; pos < len; pos++) s += p[pos];
  return s;
}
