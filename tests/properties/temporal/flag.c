// The automaton's state goes with a flag, in a loop.
// says: main calls read_data: in state
// flags: --automaton session.ya
#include "session.h"
int main(int argc, char **argv) {
  int in = 0;
  /*@ loop invariant 0 <= i; loop assigns i, in; loop variant argc - i; */
  for (int i = 0; i < argc; i++) {
    if (!in) login(); else logout();
    in = !in;
#ifndef BROKEN
    if (in)
#endif
      read_data(i); // fails
  }
  if (in) logout();
  return 0;
}
