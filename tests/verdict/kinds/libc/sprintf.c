// expect: safe
// flags: --level safety
// Each buffer is just large enough for what its format can print.
#include <stdio.h>
#include <string.h>

int any(int x) { char b[12]; sprintf(b, "%d", x); return b[0]; }
void wide(unsigned long long x) { char b[21]; sprintf(b, "%llu", x); }
void padded(void) { char b[6]; sprintf(b, "%5d", 1); }
void literal(void) { char b[6]; sprintf(b, "%s%c", "abcd", 'x'); }

/*@ requires 0 <= h < 24 && 0 <= m < 60; */
void clock_time(int h, int m) { char b[6]; sprintf(b, "%02d:%02d", h, m); puts(b); }

/*@ requires valid_read_string(s) && strlen(s) <= 8; */
void named(const char *s, unsigned x) { char b[21]; sprintf(b, "%s=%#x%%", s, x); }
