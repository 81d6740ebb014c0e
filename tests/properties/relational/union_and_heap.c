// A relation may call functions that use a union or the heap.
// says: through
#include <stdlib.h>
union word { int whole; unsigned char first; };

int through_union(int x) {
  union word w;
  w.first = 1;
  w.whole = x;
  return w.whole;
}

int through_heap(int x) {
  int *p = malloc(sizeof *p);
  if (!p) return x;
  *p = x;
  int copy = *p;
  free(p);
  return copy;
}
#ifndef BROKEN
/*@ relational \forall int x; \callset(\call(through_union, x, a), \call(through_heap, x, b)) ==>
      \callresult(a) == \callresult(b); */
#else
/*@ relational \forall int x; \callset(\call(through_heap, x, a)) ==> \callresult(a) == 0; */ // fails
#endif
