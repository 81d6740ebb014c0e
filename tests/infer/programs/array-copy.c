#include <stddef.h>

void copy(int *to, const int *from, size_t n) {
  for (size_t i = 0; i < n; i++) to[i] = from[i];
}
void add_to_each(int *a, size_t n, int amount) {
  for (size_t i = 0; i < n; i++) a[i] += amount;
}

/*@ requires \valid(to + (0 .. n - 1)) && \valid_read(from + (0 .. n - 1));
    requires \separated(to + (0 .. n - 1), from + (0 .. n - 1));
    requires \forall integer k; 0 <= k < n ==> 0 <= from[k] <= 1000;
    assigns to[0 .. n - 1];
    ensures \forall integer k; 0 <= k < n ==> to[k] == from[k] + 1; */
void entry(int *to, const int *from, size_t n) {
  copy(to, from, n);
  add_to_each(to, n, 1);
}
