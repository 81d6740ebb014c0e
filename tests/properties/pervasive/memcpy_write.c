// A callee with no body writes what its assigns clause says.
// says: calls memcpy, which writes
#include <string.h>
char key[16], scratch[16];
/*@ meta \prop, \name(integrity), \targets(\ALL), \context(\writing), \separated(\written, &key[0 .. 15]); */

void backup(void) {
#ifndef BROKEN
  memcpy(scratch, key, sizeof key);
#else
  memcpy(key, scratch, sizeof key); // fails
#endif
}
