// An object goes through a helper and a loop, with no word on states.
// says: state Closed, from which file_write has no edge
#include "file.h"
struct file log_file;

/*@ requires \valid(f); assigns f->size; ensures f->size == 1; */
void save(struct file *f) {
  file_write(f); // fails
  file_flush(f);
}

int main(int argc, char **argv) {
  file_open(&log_file);
  /*@ loop invariant 0 <= i; loop assigns i, log_file; loop variant argc - i; */
  for (int i = 0; i < argc; i++) {
    save(&log_file);
#ifdef BROKEN
    if (i == 3) file_close(&log_file);
#endif
  }
  file_close(&log_file);
  return 0;
}
