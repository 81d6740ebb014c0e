static int count;
static int nondet_int(void) { return count++; }
