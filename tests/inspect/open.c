struct ring { int cells[4]; unsigned head; };
int total;

/*@ requires 0 < n && \valid(a + (0 .. n - 1));
    assigns a[0 .. n - 1];
    ensures ones: \forall integer k; 0 <= k < n ==> a[k] == 1;
    ensures first: a[0] == \old(a[0]);
    ensures positive: \result > 0; */
int fill(int *a, int n) {
  int sum = 0;
  /*@ loop invariant bounds: 0 <= i <= n;
      loop invariant done: \forall integer k; 0 <= k < i ==> a[k] == 1;
      loop assigns i, sum, a[0 .. n - 1];
      loop variant n - i; */
  for (int i = 0; i < n; i++) {
    sum += a[i];
    a[i] = 2;
  }
  return sum;
}

/*@ requires \valid(r);
    assigns r->cells[0 .. 3], r->head;
    ensures r->head < 4; */
void push(struct ring *r, int v) {
  if (v > total) r->cells[r->head] = v;
  r->head = r->head + 1;
}
