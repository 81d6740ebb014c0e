// The run ends logged out.
// says: In
// flags: --automaton session.ya
#include "session.h"
int main(int argc, char **argv) {
  login();
#ifdef BROKEN
  if (argc > 1)
#endif
    logout();
  return 0; // fails
}
