// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: puts reads past the end of `b`, which has 4 bytes
// Wrong: At the second call, b has no terminator and puts reads past it.
#include <stdio.h>
char b[4] = "ab";
void show(void) { puts(b); }
int main(void) { show(); b[2] = 'c'; b[3] = 'd'; show(); return 0; }
