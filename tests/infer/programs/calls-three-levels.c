int twice(int x) { return 2 * x; }
int affine(int x) { return twice(x) + 1; }
int combine(int x, int y) { return affine(x) - affine(y) + twice(y); }

/*@ requires -500 <= x <= 500 && -500 <= y <= 500;
    ensures \result == 2 * x + 2 * y; */
int entry(int x, int y) { return combine(x, y) + combine(y, 0); }
