// An open goal must not prove the new fault after it.
#include "edits.h"
int t[8];

int worse_after_assertion(int i) {
  //@ assert i == 0;
  return EDIT(0, t[i]);
}

/*@ requires x == 2147483647; */
int worse_after_overflow(int x, int i) {
  int y = x + 1;
  return EDIT(y, y > 0 ? t[i] : t[i - 1]);
}

/*@ requires 0 <= i < 8; assigns \nothing; ensures 0 <= \result < 8 && \result == i; */
int get(int i) { return i; }

int worse_after_call(int i) {
  get(99);
  return EDIT(0, t[i]);
}

/*@ assigns \nothing; ensures 0 <= \result < 8; */
int unbounded(int i) { return i; }

/*@ assigns \nothing; ensures 0 <= \result < 8; */
int relayed(int i) { return unbounded(i); }

int worse_by_postcondition(int i) {
  int k = relayed(i);
  return EDIT(k, t[k]);
}

int slot;

/*@ assigns \nothing; */
void moves_slot(void) { slot = 99; }

int worse_by_frame(void) {
  slot = 0;
  moves_slot();
  return EDIT(0, t[slot]);
}

int worse_by_invariant(int n) {
  int i = 0;
  /*@ loop invariant 0 <= i < 8; loop assigns i; */
  while (i < n) i++;
  return EDIT(0, t[i]);
}

int worse_by_loop_frame(int n) {
  int k = 0;
  /*@ loop invariant 0 <= i; loop assigns i; */
  for (int i = 0; i < n; i++) k = i;
  return EDIT(0, t[k]);
}

/*@ requires 0 <= i < 8; assigns \nothing; ensures \result == i; */
int worse_in_recursion(int i) {
  if (i == 7) {
    worse_in_recursion(8);
    return EDIT(7, 7 + 0 * t[i + 1]);
  }
  return t[i] ? i : i;
}

/*@ requires 0 <= k < 8; */
int honest_after_faults(int i, int k) {
  //@ assert i == 0;
  int sum = t[i];
  get(99);
  return EDIT(sum, t[get(7) & 7] ? t[k] : sum);
}
