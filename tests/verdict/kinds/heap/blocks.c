// expect: proved
// Blocks that are checked, used within their size and freed once, with no contract or a thin one.
#include <stdlib.h>
struct node { int v; struct node *next; };

/*@ requires \freeable(name); */
void drop_name(char *name) { free(name); }

long *boxed(long v) {
  long *cell = malloc(sizeof *cell);
  if (cell) *cell = v;
  return cell;
}

struct node *push(struct node *h, int v) {
  struct node *p = malloc(sizeof *p);
  if (!p) return h;
  p->v = v;
  p->next = h;
  return p;
}

int total;
/*@ requires \valid(out); assigns *out; allocates \nothing; ensures \result == 0 ==> *out == 3;
    ensures \result != 0 ==> *out == \old(*out); */
int apart(int *out) {
  int *a = malloc(sizeof *a), *b = (int *)malloc(2 * sizeof *b);
  if (!a || !b) { free(a); free(b); return -1; }
  *a = 1;
  b[1] = 2;
  *out = 0;
  int sum = *a;
  free(a);
  *out = sum + b[1];
  free(b);
  return 0;
}

/*@ requires 0 < n <= 1000; assigns \nothing; ensures \result == 0; */
int zeroed(size_t n) {
  struct node *all = calloc(n, sizeof *all);
  if (!all) return 0;
  int v = all[n - 1].v + (all[0].next != NULL);
  free(all);
  return v;
}

/*@ assigns \nothing; ensures \result == 7; */
int grown(void) {
  int *p = malloc(sizeof *p);
  if (!p) return 7;
  *p = 7;
  int *q = realloc(p, 4 * sizeof *q);
  if (!q) { int v = *p; free(p); return v; }
  q[3] = 1;
  int v = q[0];
  free(q);
  return v;
}

/*@ assigns \nothing; */
int others_survive(void) {
  const char *text = "abc";
  int local = 1, *near = &local, *far = &total;
  void *raw = malloc(8);
  free(raw);
  int seen = *far;
  (void)seen;
  *near = 2;
  return text[1];
}
