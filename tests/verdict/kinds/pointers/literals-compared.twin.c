// Corrected: each pointer is compared with one into the same literal.
/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; */
int same(const int *k) { const char *a = "north", *b = a + (k[4] & 1); return k[5] && a == b; }

/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; */
int overlap(const int *k) { const char *whole = "overflow", *tail = whole + (k[4] & 4); return k[5] && whole + 4 == tail; }
