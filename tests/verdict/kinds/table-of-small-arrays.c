// expect: proved
static const unsigned char low[4] = { 1, 2 }, high[4] = { 3, 4 };
static const unsigned char *const rows[2] = { low, high };
/*@ assigns \nothing; ensures \result == 4; */
int last(void) { return rows[1][1]; }
