int total;
/*@ requires 0 <= x < 100; assigns total; */
void scale(int x) { total = 3 * x; }
