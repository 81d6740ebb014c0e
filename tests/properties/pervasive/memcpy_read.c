// It reads what its \from says, whatever the type.
// says: calls memcpy, which reads
// others: GOAL_NOT_VALID PROVER_TIMEOUT
// WP's typed memory proves memcpy's preconditions only on `char`.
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
