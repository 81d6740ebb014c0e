// The life of a global ends with main, and a copy does not carry a state.
// says: ends the life of table
#include "file.h"
struct { int count; struct file files[2]; } table;
int main(void) {
  file_open(&table.files[0]);
  file_open(&table.files[1]);
  file_close(&table.files[0]);
  table.files[1] = table.files[0];
#ifndef BROKEN
  file_close(&table.files[1]);
#endif
  return 0; // fails
}
