// expect: proved
// Blocks that cross calls and loops.
#include <stdlib.h>
struct buffer { int *cells; size_t size; };
/*@ predicate owns(struct buffer *b) = \valid(b) && \freeable(b->cells) && \valid(b->cells + (0 .. b->size - 1)); */

/*@ requires 0 < n <= 100; assigns \nothing; allocates \result;
    ensures \result == \null || \fresh(\result, n * sizeof(int));
    ensures \result != \null ==> \result[0] == 5 && \initialized(\result); */
int *make(size_t n) {
  int *p = malloc(n * sizeof *p);
  if (p) p[0] = 5;
  return p;
}

/*@ requires \freeable(p); assigns \nothing; frees p; ensures \allocable(p); */
void release(int *p) { free(p); }

/*@ requires owns(b); assigns \nothing; */
void destroy(struct buffer *b) { free(b->cells); }

/*@ assigns \nothing; ensures \result == \null || \freeable(\result) && \valid(\result); */
int *plain(void) { return malloc(sizeof(int)); }

/*@ requires \valid_read(kept); assigns \nothing; ensures \result == *kept; */
int client(const int *kept) {
  int *a = make(2);
  if (!a) return *kept;
  int *b = make(3);
  if (!b) { release(a); return *kept; }
  b[0] = 1;
  //@ assert a[0] == 5;
  release(a);
  b[2] = 4;
  struct buffer whole = { b, 3 };
  destroy(&whole);
  free(plain());
  return *kept;
}

/*@ requires \valid_read(kept); assigns \nothing; allocates \nothing; ensures \result == *kept; */
int scratch(const int *kept, int n) {
  /*@ loop invariant 0 <= i; loop assigns i; loop allocates \nothing; loop variant n - i; */
  for (int i = 0; i < n; i++) {
    int *t = malloc(sizeof *t);
    if (t) *t = i;
    free(t);
  }
  return *kept;
}

/*@ requires 0 < n <= 100; assigns \nothing; ensures \result == n - 1; */
int filled(int n) {
  int *p = malloc(n * sizeof *p);
  if (!p) return n - 1;
  /*@ loop invariant 0 <= i <= n && (i > 0 ==> p[i - 1] == i - 1);
      loop invariant \initialized(p + (0 .. i - 1));
      loop assigns i, p[0 .. n - 1]; loop variant n - i; */
  for (int i = 0; i < n; i++) p[i] = i;
  int last = p[n - 1];
  free(p);
  return last;
}
