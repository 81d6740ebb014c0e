// Each object has its own state, and an alias shares it.
// says: is in state Closed, from which file_close has no edge
#include "file.h"
int main(void) {
  struct file a, b, *alias = &a;
  file_open(&a);
  file_open(&b);
  file_close(alias);
#ifndef BROKEN
  file_close(&b);
#else
  file_close(&a); // fails
#endif
  return 0;
}
