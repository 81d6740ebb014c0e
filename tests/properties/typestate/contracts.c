// With no main, contracts and invariants speak of states.
// says: copy calls file_close on &to
#include "file.h"

/*@ requires \valid(f) && \in_state(f, "Writing");
    assigns f->size;
    ensures f->size == 1 && \in_state(f, "Dirty"); */
void fill(struct file *f, int n) {
  file_write(f);
  /*@ loop invariant 0 <= i && f->size == 1 && \in_state(f, "Dirty");
      loop assigns i, f->size; loop variant n - i; */
  for (int i = 0; i < n; i++) file_write(f);
}

/*@ assigns \nothing; */
void copy(int n) {
  struct file from, to;
  file_open(&from);
  file_open(&to);
  fill(&to, n);
  file_close(&from);
#ifndef BROKEN
  file_flush(&to);
#endif
  file_close(&to); // fails
}
