// expect: proved
/*@ requires \valid(a + (0..1)); assigns a[0..1]; ensures a[0] == 0 && a[1] == 0; */
void init(int *a){ a[0] = a[1] = 0; }
