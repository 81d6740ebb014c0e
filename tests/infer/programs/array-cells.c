int get(const int *a, int i) { return a[i]; }
void set(int *a, int i, int value) { a[i] = value; }
void exchange(int *a, int i, int j) {
  int t = get(a, i);
  set(a, i, get(a, j));
  set(a, j, t);
}

/*@ requires 0 <= i < n && 0 <= j < n && \valid(a + (0 .. n - 1));
    assigns a[i], a[j];
    ensures a[i] == \old(a[j]) && a[j] == \old(a[i]); */
void entry(int *a, int n, int i, int j) { exchange(a, i, j); }
