// A write past one variable may reach another.
// says: calls memcpy, which writes
// others: GOAL_NOT_VALID PROVER_TIMEOUT
// WP's typed memory proves memcpy's preconditions only on `char`.
#include <string.h>
unsigned char buffer[8], key[8], input[64];
/*@ meta \prop, \name(integrity), \targets(\ALL), \context(\writing), \separated(\written, key + (0 .. 7)); */

void receive(size_t n) {
#ifndef BROKEN
  if (n <= sizeof buffer)
#endif
    memcpy(buffer, input, n); // fails
}
