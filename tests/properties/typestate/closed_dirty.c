// A file is flushed before it is closed.
// says: calls file_close on &f: the object is in state Dirty
// witness: file_write
#include "file.h"
int main(void) {
  struct file f;
  file_open(&f);
  file_write(&f);
#ifndef BROKEN
  file_flush(&f);
#endif
  file_close(&f); // fails
  return 0;
}
