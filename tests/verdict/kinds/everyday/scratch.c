// expect: safe
// flags: --level safety
/*@ requires \valid(tmp) && 0 <= x < 100; assigns *tmp; ensures \result == 2 * x; */
int f(int *tmp, int x){ *tmp = x; return *tmp + x; }
