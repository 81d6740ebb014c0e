// With no main, WP follows the objects of each block.
// says: ends the life of f
#include "file.h"
/*@ assigns \nothing; */
void rotate(int n) {
  /*@ loop invariant 0 <= i; loop assigns i; loop variant n - i; */
  for (int i = 0; i < n; i++) {
    struct file f;
    file_open(&f);
#ifdef BROKEN
    if (i == 7) break; // fails
#endif
    file_close(&f);
  }
}
