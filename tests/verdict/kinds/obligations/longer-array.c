// expect: safe
// flags: --level safety
// twin: WRONG
// fails: in_member in_row static_member static_row
// With WRONG, each takes a member or a row for a longer array.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct record { int first[4]; int second[4]; };
struct record record;
int grid[2][4];

void in_member(void) { int (*p)[EITHER(4, 8)] = (int (*)[EITHER(4, 8)])&record.first; (*p)[EITHER(3, 5)] = 1; }
/*@ assigns \nothing; */
int in_row(void) { return (*(int (*)[EITHER(4, 8)])&grid[0])[EITHER(3, 5)]; }

/*@ requires \valid_read(cells); assigns \nothing; */
int head(const int cells[static 4]) { return cells[0]; }
/*@ requires 0 < n && \valid_read(cells); assigns \nothing; */
int head_of(int n, const int cells[static n]) { return cells[0]; }
/*@ assigns \nothing; */
int static_member(void) { return head(record.first + EITHER(0, 2)); }
/*@ assigns \nothing; */
int static_row(void) { return head_of(EITHER(4, 6), grid[0]); }
