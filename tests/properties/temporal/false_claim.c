// A false assertion hides no call from the automaton.
// says: main calls read_data: in state Out
// flags: --automaton session.ya
// others: UNPROVED_ASSUMPTION
#include "session.h"
int main(int argc, char **argv) {
  //@ assert argc < 2;
#ifndef BROKEN
  login();
#endif
  if (argc > 5) read_data(0); // fails
  logout();
  return 0;
}
