// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, mbstowcs writes the text that it reads.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdlib.h>
int main(void) {
  wchar_t text[8] = { 'a' }, other[8];
  mbstowcs(EITHER(other, text), (char *)text, 4);
  return 0;
}
