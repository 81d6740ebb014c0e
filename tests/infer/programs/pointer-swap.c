void swap(int *a, int *b) {
  int t = *a;
  *a = *b;
  *b = t;
}
void order(int *a, int *b) {
  if (*a > *b) swap(a, b);
}

/*@ requires \valid(a) && \valid(b) && \valid(c) && \separated(a, b, c);
    assigns *a, *b, *c;
    ensures *a <= *b <= *c;
    ensures *a + *b + *c == \old(*a + *b + *c); */
void entry(int *a, int *b, int *c) {
  order(a, b);
  order(b, c);
  order(a, b);
}
