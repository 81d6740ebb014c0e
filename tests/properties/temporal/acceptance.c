// The run ends logged out.
#include "session.h"
int main(int argc, char **argv) {
  login();
#ifdef BROKEN
  if (argc > 1)
#endif
    logout();
  return 0; // fails
}
