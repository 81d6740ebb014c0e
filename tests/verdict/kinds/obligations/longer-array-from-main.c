// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: in_member static_member static_row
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

/*@ requires \valid_read(cells); assigns \nothing; */
int head(const int cells[static 4]) { return cells[0]; }
/*@ requires 0 < n && \valid_read(cells); assigns \nothing; */
int head_of(int n, const int cells[static n]) { return cells[0]; }
/*@ assigns \nothing; */
int static_member(void) { return head(record.first + EITHER(0, 2)); }
/*@ assigns \nothing; */
int static_row(void) { return head_of(EITHER(4, 6), grid[0]); }

int main(int argc, char **argv) {
  switch (argc) {
  case 1: in_member(); return 0;
  case 2: return static_member();
  default: return static_row();
  }
}
