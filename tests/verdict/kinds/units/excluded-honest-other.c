extern int d;
static int rand(void) { return -1; }
int abs(int x) { return d = rand(); }
__attribute__((section(".fast"))) void clear(void) { d = 0; }
