int sign(int x) {
  if (x > 0) return 1;
  if (x < 0) return -1;
  return 0;
}
int magnitude(int x) { return x < 0 ? -x : x; }

/*@ requires -1000 <= x <= 1000;
    assigns \nothing;
    behavior negative: assumes x < 0; ensures \result == -x - 1;
    behavior zero: assumes x == 0; ensures \result == 0;
    behavior positive: assumes x > 0; ensures \result == x + 1;
    complete behaviors;
    disjoint behaviors; */
int entry(int x) { return magnitude(x) + sign(x); }
