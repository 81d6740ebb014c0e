// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID|PROPERTY_DISPROVED
// flags: --level safety --no-cross-check --want wp
// fails: any wide padded literal other_sign plus prefixed overlapping
// Wrong: each buffer is too small for some output, or is also an argument (C17 7.21.6.6p2).
#include <stdio.h>

void any(int x) { char b[11]; sprintf(b, "%d", x); }
void wide(unsigned long long x) { char b[20]; sprintf(b, "%llu", x); }
void padded(void) { char b[5]; sprintf(b, "%5d", 1); }
void literal(void) { char b[6]; sprintf(b, "%s%c%%", "abcd", 'x'); }
void other_sign(void) { char b[4]; sprintf(b, "%u", -1); }
void plus(void) { char b[2]; sprintf(b, "%+d", 1); }
void prefixed(void) { char b[3]; sprintf(b, "%#x", 1u); }
void overlapping(void) { char b[9] = "a"; sprintf(b, "%s!", b); }
