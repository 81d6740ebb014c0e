// expect: ASSUMED_PRECONDITION
// flags: --level safety --infer --timeout 2
// cause: wrong
// reason: `frame[1] << 24` overflows
// Wrong: a byte above 127 is shifted into the sign.
#include <stdint.h>
uint32_t sensor_id(const uint8_t *frame) {
  return frame[1] << 24 | frame[2] << 16 | frame[3] << 8 | frame[4];
}
