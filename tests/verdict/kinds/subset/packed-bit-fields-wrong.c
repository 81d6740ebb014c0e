// expect: UNSOUND_WARNING
// flags: --level safety
// says: the real compiler disagrees
// Wrong: GCC packs these into two bytes, and Frama-C into three.
#include <string.h>
struct __attribute__((packed)) bits { char c : 7, d : 7, e : 2; };

void wipe(void) {
  struct bits v;
  memset(&v, 0, 3);
}
