// expect: TRIVIAL_CLAUSE
// says: \separated of a single set
/*@ requires \valid_read(row + (0 .. 1)) && \separated(row + (0 .. 1)); assigns \nothing; ensures \result == row[1]; */
int second(const int *row) { return row[1]; }
