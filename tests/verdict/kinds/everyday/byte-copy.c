// expect: proved
#include <stdint.h>
#include <string.h>
/*@ requires \valid(key + (0 .. 3)) && \valid_read(seed + (0 .. 3));
    requires \separated(key + (0 .. 3), seed + (0 .. 3)); */
void load_key(uint8_t *key, const uint8_t *seed) { memcpy(key, seed, 4); }
