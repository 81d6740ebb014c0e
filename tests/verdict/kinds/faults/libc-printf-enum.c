// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: where the format asks for
// Wrong: %lld is given an enum, so on a 32-bit target %s reads another slot (C17 7.21.6.1p9).
#include <stdio.h>
enum colour { RED, GREEN };
void show(enum colour c) { printf("%lld %s %f\n", c, "a", c); }
