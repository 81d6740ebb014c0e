// expect: proved
// Right: indexing takes no address, so p points to neither variable.
static struct { int x, cells[2]; } s;
static int a[2];

/*@ requires \valid(p); assigns *p, s.cells[1], a[1]; ensures s.cells[1] == 1 && a[1] == 1 && *p == 2; */
void indexed(int *p) { s.cells[1] = 1; a[1] = 1; *p = 2; }
