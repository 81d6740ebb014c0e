// expect: proved
/*@ assigns \nothing; ensures \result == 3; */
int upwards(void) {
  int a[4];
  /*@ loop invariant 0 <= i <= 4; loop invariant \forall integer k; 0 <= k < i ==> a[k] == k;
      loop assigns i, a[0 .. 3]; loop variant 4 - i; */
  for (int i = 0; i < 4; i++) a[i] = i;
  return a[3];
}

/*@ requires 0 <= j < n <= 100; assigns \nothing; */
int downwards(int n, int j) {
  int a[100];
  /*@ loop invariant -1 <= i < n; loop assigns i, a[0 .. n - 1]; loop variant i + 1; */
  for (int i = n - 1; i >= 0; i--) a[i] = i;
  return a[j];
}

/*@ requires 0 <= r < 30 && 0 <= c < 20; assigns \nothing; */
int matrix(int r, int c) {
  int m[30][20];
  /*@ loop invariant 0 <= i <= 30; loop assigns i, m[0 .. 29][0 .. 19]; loop variant 30 - i; */
  for (int i = 0; i < 30; i++) {
    /*@ loop invariant 0 <= j <= 20; loop assigns j, m[i][0 .. 19]; loop variant 20 - j; */
    for (int j = 0; j < 20; j++) m[i][j] = i + j;
  }
  return m[r][c];
}

/*@ requires \valid_read(in + (0 .. 63)); assigns \nothing; */
int last_positive(const int *in) {
  int kept[64], n = 0;
  /*@ loop invariant 0 <= n <= i <= 64; loop assigns i, n, kept[0 .. 63]; loop variant 64 - i; */
  for (int i = 0; i < 64; i++)
    if (in[i] > 0) kept[n++] = in[i];
  return n > 0 ? kept[n - 1] : 0;
}

/*@ requires 2 <= n < 40; assigns \nothing; */
unsigned table(int n) {
  unsigned t[40];
  t[0] = 0;
  t[1] = 1;
  /*@ loop invariant 2 <= i <= n + 1; loop assigns i, t[2 .. 39]; loop variant n + 1 - i; */
  for (int i = 2; i <= n; i++) t[i] = t[i - 1] + t[i - 2];
  return t[n];
}

/*@ requires 0 <= j < 50; assigns \nothing; */
unsigned counted(int j) {
  unsigned t[50] = {0};
  /*@ loop invariant 0 <= i <= 50; loop assigns i, t[0 .. 49]; loop variant 50 - i; */
  for (int i = 0; i < 50; i++) t[j] += t[i];
  return t[j];
}

/*@ requires \valid_read(a + (0 .. n - 1)) && n >= 0; assigns \nothing; */
int if_found(const int *a, int n) {
  int found = 0, best;
  /*@ loop invariant 0 <= i <= n && (found ==> best > 5); loop assigns i, found, best; loop variant n - i; */
  for (int i = 0; i < n; i++)
    if (a[i] > 5) { best = a[i]; found = 1; }
  return found ? best : 0;
}

/*@ requires \valid(a + (0 .. n - 1)) && n >= 0; assigns a[0 .. n - 1]; ensures \forall integer k; 0 <= k < n ==> a[k] == 7; */
void fill(int *a, int n) {
  /*@ loop invariant 0 <= i <= n && \forall integer k; 0 <= k < i ==> a[k] == 7;
      loop assigns i, a[0 .. n - 1]; loop variant n - i; */
  for (int i = 0; i < n; i++) a[i] = 7;
}

/*@ requires \valid_read(a + (0 .. n - 1)) && n >= 0; assigns \nothing; */
unsigned mix(const int *a, int n) {
  unsigned s = 0;
  /*@ loop invariant 0 <= i <= n; loop assigns i, s; loop variant n - i; */
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}

/*@ requires 0 < n <= 80; assigns \nothing; */
unsigned by_callees(int n) {
  int a[80];
  fill(a, n);
  return mix(a, n) + a[n - 1];
}
