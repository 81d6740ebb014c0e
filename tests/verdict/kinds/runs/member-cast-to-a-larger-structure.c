// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, memset runs into the next member.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
struct { char buffer[EITHER(8, 4)], other[8]; } packet;
struct header { char x[8]; };

int main(void) {
  struct header *h = (struct header *)packet.buffer;
  memset(h, 1, sizeof *h);
  return 0;
}
