// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, strtok writes the text that holds its delimiters.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
int main(void) {
  char s[] = "a,";
  strtok(s, EITHER(",", s + 1));
  return 0;
}
