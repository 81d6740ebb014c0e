// expect: proved
__attribute__((aligned(16), unused)) static int cell;
/*@ requires \valid(p); assigns *p; ensures *p == 0; */
__attribute__((weak, noinline)) void clear(int *restrict p) { *p = 0; }
