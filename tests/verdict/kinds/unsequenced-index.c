// expect: UNSEQUENCED_ACCESS
/*@ requires \valid(a + (0 .. 3)); assigns a[0 .. 3]; ensures a[0] == 0 || a[0] != 0; */
void f(int *a) { int i = 0; a[i] = i++; }
