// expect: ALARM_NOT_VALID | GOAL_NOT_VALID
// cause: missing_annotation
// says: \result
// says: slot
// The code is right, so running the callee finds no witness.
/*@ assigns \nothing; */
static unsigned slot(unsigned key) { return key % 8; }

/*@ requires \valid_read(table + (0 .. 7)); assigns \nothing; */
int lookup(const int *table, unsigned key) { return table[slot(key)]; }
