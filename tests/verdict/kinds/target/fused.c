// expect: UNSUPPORTED_CONSTRUCT
// flags: --machdep aarch64 --level program
// fails: direct stored in_memory passed returned
// says: may fuse this sum
// Wrong: with one rounding, x * x - square is not 0.
double x = 0.1, square = 0.1 * 0.1, kept;
static double product(void) { return x * x; }
static int direct(void) { return x * x - square == 0; }
static int stored(void) { double p = x * x, q = -p; return q + square == 0; }
static int in_memory(void) { kept = x * x; return kept - square == 0; }
static int passed(double p) { return p - square == 0; }
static int returned(void) { return product() - square == 0; }
int main(void) { return 1 / (direct() && stored() && in_memory() && passed(x * x) && returned()); }
