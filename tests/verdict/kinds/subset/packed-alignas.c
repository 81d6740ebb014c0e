// expect: UNSUPPORTED_CONSTRUCT
// expect 25: LOAD_FAILED
// flags: --level safety
// The structure has 16 bytes, and 5 to Frama-C.
#include <string.h>
void clear(void) {
  struct __attribute__((packed)) record { char tag; _Alignas(8) int value; };
  char bytes[8];
  memset(bytes, 0, sizeof(struct record));
}
