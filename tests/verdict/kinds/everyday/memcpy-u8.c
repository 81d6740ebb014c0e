// expect: proved
#include <stdint.h>
#include <string.h>
/*@ requires \valid(d+(0..7)) && \valid_read(s+(0..7)) && \separated(d+(0..7), s+(0..7));
    assigns d[0..7]; ensures d[0] == s[0]; */
void cp(uint8_t *d, const uint8_t *s) { memcpy(d, s, 8); }
