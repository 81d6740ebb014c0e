void add_to(int *target, const int *amount) { *target += *amount; }

/*@ requires \valid(x) && \valid(y) && \separated(x, y);
    requires 0 <= *x <= 100 && 0 <= *y <= 100;
    assigns *x;
    ensures *x == 2 * (\old(*x) + *y); */
void entry(int *x, int *y) {
  add_to(x, y);
  add_to(x, x);
}
