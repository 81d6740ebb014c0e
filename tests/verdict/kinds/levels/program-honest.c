// expect: safe_from_entry
// flags: --level program
// No annotations: a heap list, recursion, a callback, a byte view, and a fault that nothing reaches.
#include <stdlib.h>
#include "__fc_builtin.h"
struct cell { int value; struct cell *next; };
static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
static int half(int x) { return x / 2; }
static int apply(int (*step)(int), int x) { return step(x); }
int unused(int *p) { return *p; }
int main(void) {
  struct cell *list = NULL;
  for (int i = 0; i < 3; i++) {
    struct cell *fresh = malloc(sizeof *fresh);
    if (!fresh) break;
    fresh->value = Frama_C_interval(0, 9);
    fresh->next = list;
    list = fresh;
  }
  int sum = depth(4);
  while (list) {
    struct cell *next = list->next;
    int part = apply(half, list->value);
    sum += part;
    free(list);
    list = next;
  }
  return sum + ((unsigned char *)&sum)[1];
}
