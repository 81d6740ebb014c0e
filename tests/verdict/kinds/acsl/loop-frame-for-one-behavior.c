// expect: UNSUPPORTED_CONSTRUCT
// says: for a: loop assigns
// says: for empty, one: loop assigns
// Wrong: the loop writes g and a, outside the behavior that its frame is for.
int g;

/*@ requires 0 <= n <= 10; assigns \nothing; behavior a: assumes n == 0; */
void global(int n) {
  /*@ loop invariant 0 <= i <= n; for a: loop assigns i; loop variant n - i; */
  for (int i = 0; i < n; i++) g = 1;
}

/*@ requires 0 <= n <= 10 && \valid(a + (0 .. 9)) && a[3] == 1; assigns \nothing; ensures a[3] == 1;
    behavior empty: assumes n == 0; behavior one: assumes n == 1; */
void array(int *a, int n) {
  /*@ loop invariant 0 <= i <= n; for empty, one: loop assigns i, a[0]; loop variant n - i; */
  for (int i = 0; i < n; i++) a[i] = 0;
}
