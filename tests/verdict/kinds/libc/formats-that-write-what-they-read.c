// expect: safe
// flags: --level safety
// twin: WRONG
// fails: scanned unterminated
// With WRONG, a call writes memory that it also reaches through another argument.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
#include <string.h>

void scanned(void) {
  char b[16] = "xxabcdef", d[8];
  sscanf(b + 2, "%6s", EITHER(d, b));
}

/*@ requires \valid(b + (0 .. 7)) && \initialized(b + (0 .. 7)) && strlen(b) < 0; */
void unterminated(char *b) {
  char d[4];
  snprintf(EITHER(d, b + 1), 4, "%.3s", b);
}

void line(void) {
  char b[10];
  scanf("%9[^\n]", b);
}
