// A life ends on every way out of a block.
// says: ends the life of f: the object is in state Writing
#include "file.h"
int main(int argc, char **argv) {
  struct file f;
  file_open(&f);
  if (argc < 2) {
#ifndef BROKEN
    file_close(&f);
#endif
    return 1; // fails
  }
  file_close(&f);
  return 0;
}
