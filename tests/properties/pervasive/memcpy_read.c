// It reads what its \from says, whatever the type.
#include <string.h>
int secret[4], public[4], out[4];
/*@ meta \prop, \name(unread), \targets(publish), \context(\reading), \separated(\read, secret + (0 .. 3)); */

void publish(void) {
#ifndef BROKEN
  memcpy(out, public, sizeof out);
#else
  memcpy(out, secret, sizeof out); // fails
#endif
}
