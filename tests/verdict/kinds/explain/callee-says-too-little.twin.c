// Corrected: the callee bounds its result.
/*@ assigns \nothing; ensures \result == key % 8; */
static unsigned slot(unsigned key) { return key % 8; }

/*@ requires \valid_read(table + (0 .. 7)); assigns \nothing; */
int lookup(const int *table, unsigned key) { return table[slot(key)]; }
