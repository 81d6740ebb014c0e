// No read after logout.
// says: main calls read_data: in state Out
// flags: --automaton session.ya
#include "session.h"
int main(void) {
  login();
  read_data(1);
  logout();
#ifdef BROKEN
  read_data(2); // fails
#endif
  return 0;
}
