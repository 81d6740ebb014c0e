#include <stdint.h>

static uint8_t saturate(uint32_t x) { return x > 255 ? 255 : (uint8_t)x; }
static uint32_t widen_sum(uint8_t a, uint8_t b) { return (uint32_t)a + b; }

/*@ ensures a + b <= 255 ==> \result == a + b;
    ensures a + b > 255 ==> \result == 255; */
uint8_t entry(uint8_t a, uint8_t b) { return saturate(widen_sum(a, b)); }
