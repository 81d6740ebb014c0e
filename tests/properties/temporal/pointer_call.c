// A call through a pointer is a call.
// says: main calls read_data: in state Out
// flags: --automaton session.ya
// others: INDIRECT_CALL
#include "session.h"
int main(void) {
  int (*action)(int) = read_data;
  login();
#ifdef BROKEN
  logout();
#endif
  action(1); // fails
  logout();
  return 0;
}
