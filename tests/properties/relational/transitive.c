// A comparator on structures, with a helper that has no contract.
// says: compare
// witness: inputs
struct point { int x, y; };

int order(int a, int b) { return a < b ? -1 : a > b; }

int compare(struct point p, struct point q) {
  int first = order(p.x, q.x);
#ifndef BROKEN
  if (first != 0) return first;
#else
  if (first > 0) return first;
#endif
  return order(p.y, q.y);
}
/*@ relational transitive: \forall struct point a, b, c; // fails
      \callpure(compare, a, b) > 0 && \callpure(compare, b, c) > 0 ==> \callpure(compare, a, c) > 0; */
