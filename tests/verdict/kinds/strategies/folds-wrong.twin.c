// Corrected: the honest folds.
#include <stdint.h>
/*@ requires 0 <= n <= 100 && \valid_read(t + (0 .. n - 1)); assigns \nothing;
    ensures \result == \sum(0, n - 1, \lambda integer k; (integer)t[k]); */
int add_up(const uint8_t *t, int n) {
  int s = 0;
  /*@ loop invariant 0 <= i <= n && 0 <= s <= 255 * i && s == \sum(0, i - 1, \lambda integer j; (integer)t[j]);
      loop assigns i, s; loop variant n - i; */
  for (int i = 0; i < n; i++) s += t[i];
  return s;
}
/*@ requires 0 <= n && \valid_read(t + (0 .. n - 1)); assigns \nothing;
    ensures \result == \numof(0, n - 1, \lambda integer k; t[k] == x); */
int hits(const int *t, int n, int x) {
  int c = 0;
  /*@ loop invariant 0 <= c <= i <= n && c == \numof(0, i - 1, \lambda integer k; t[k] == x);
      loop assigns i, c; loop variant n - i; */
  for (int i = 0; i < n; i++) if (t[i] == x) c++;
  return c;
}
/*@ requires \valid_read(t + (0 .. 1)); assigns \nothing;
    ensures \result == \max(0, 1, \lambda integer k; (integer)t[k]); */
int larger(const int *t) { return t[0] > t[1] ? t[0] : t[1]; }
/*@ assigns \nothing; ensures \result == \product(1, 3, \lambda integer k; k); */
int six(void) { return 6; }
/*@ requires \valid(t + (0 .. 1)); assigns t[0]; ensures t[0] == 0;
    ensures \result == \sum(0, 1, \lambda integer k; (integer)\old(t[k])); */
int clear(uint8_t *t) { int s = t[0] + t[1]; t[0] = 0; return s; }
/*@ assigns \nothing; ensures \result == \sum(1, 0, \lambda integer k; k); */
int empty(void) { return 0; }
/*@ requires \valid(t + (0 .. 1)); assigns t[0 .. 1]; ensures t[1] == \old(t[0]);
    ensures \sum(0, 1, \lambda integer k; (integer)t[k]) == \old(\sum(0, 1, \lambda integer k; (integer)t[k])); */
void exchange(int *t) { int first = t[0]; t[0] = t[1]; t[1] = first; }
/*@ requires \valid(t) && t[0] == 5; assigns t[0]; ensures t[0] == 7;
    ensures \sum(0, 0, \lambda integer k; (integer)\old(t[k])) == 5; */
void nested_states(int *t) { t[0] = 7; }
/*@ logic integer pair{L}(int *t) = \sum(0, 1, \lambda integer k; (integer)t[k]);
    check lemma kept{A,B}: \forall int *t; \at(t[0], A) == \at(t[0], B) && \at(t[1], A) == \at(t[1], B) ==>
      pair{A}(t) == \at(\sum(0, 1, \lambda integer k; (integer)t[k]), B); */
