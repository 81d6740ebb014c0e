/*@ requires small: 0 <= x < 100; assigns \nothing; ensures \result == x + 1; */
int next(int x) { return x + 1; }

/*@ assigns \nothing; */
void unchecked(int x) { next(x); }

/*@ assigns \nothing; */
void repeated(int left, int x) {
  if (left) next(x);
  else next(x);
}

/*@ assigns \nothing; ensures largest: \result >= a && \result >= b; */
int larger(int a, int b) { return a < b ? a : b; }

/*@ assigns \nothing;
    behavior negative: assumes x < 0; ensures \result == -1;
    behavior other: assumes x >= 0; ensures \result == 1; */
int sign(int x) { return x <= 0 ? -1 : 1; }

int calls;
/*@ assigns \nothing; */
void counted(void) { calls = 1; }

void claims(int x) {
  //@ assert x != 3;
}

/*@ requires 0 <= n < 10; assigns \nothing; */
void from_zero(int n) {
  /*@ loop invariant started: 1 <= i || n > 0; loop invariant 0 <= i <= n; loop assigns i; loop variant n - i; */
  for (int i = 0; i < n; i++) {}
}

/*@ requires 0 <= n < 10; assigns \nothing; */
void overruns(int n) {
  /*@ loop invariant 0 <= i <= 5; loop assigns i; loop variant n - i; */
  for (int i = 0; i < n; i++) {}
}

/*@ requires 0 <= n < 10; assigns \nothing; */
void rises(int n) {
  /*@ loop invariant 0 <= i <= n; loop assigns i; loop variant i; */
  for (int i = 0; i < n; i++) {}
}

/*@ requires x > 0 && x < 0; assigns \nothing; */
void never(int x) {}
