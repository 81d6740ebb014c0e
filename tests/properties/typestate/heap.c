// A life ends at free, which a function on an edge may do itself.
// says: frees p: the object is in state Open
// others: ASSUMED_CALLEE_CONTRACT GOAL_NOT_VALID PROVER_TIMEOUT TERMINATION_NOT_PROVED ALARM_NOT_VALID
#include <stdlib.h>
struct conn { int fd; };
void conn_open(struct conn *c);
void conn_destroy(struct conn *c) { free(c); }
void release(void *p) { free(p); } // fails
/*@ typestate \name(conn), \type(struct conn), \initial(New), \final(New, Gone),
      \edge(New, conn_open, Open), \edge(Open, conn_destroy, Gone); */

int main(void) {
  for (int i = 0; i < 2; i++) {
    struct conn *c = malloc(sizeof *c);
    if (!c) return 1;
    conn_open(c);
#ifndef BROKEN
    conn_destroy(c);
#else
    release(c);
#endif
  }
  return 0;
}
