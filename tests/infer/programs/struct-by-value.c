typedef struct { int x, y; } vector;

vector make(int x, int y) {
  vector v = {x, y};
  return v;
}
vector plus(vector a, vector b) { return make(a.x + b.x, a.y + b.y); }

/*@ requires 0 <= x <= 100 && 0 <= y <= 100;
    ensures \result == 2 * (x + y); */
int entry(int x, int y) {
  vector sum = plus(make(x, y), make(y, x));
  return sum.x + sum.y;
}
