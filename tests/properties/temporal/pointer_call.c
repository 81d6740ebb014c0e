// A call through a pointer is a call.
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
