// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, snprintf stores its count in the text that it writes.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  struct { char text[8]; int number; } apart = { "12", 0 };
  sscanf(apart.text, "%d", &apart.number);
  int *block = malloc(16), number;
  if (!block) return 0;
  snprintf((char *)block, 16, "abcdefg%n", EITHER(&number, block));
  free(block);
  return 0;
}
