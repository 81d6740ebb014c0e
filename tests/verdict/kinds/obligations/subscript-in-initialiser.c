// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: each address is taken through a cell past its array, and lies in the next member.
struct table { struct { int x; } cells[2]; unsigned count; } table;
static int *const by_index = &table.cells[2].x;
static int *const by_shift = &(table.cells + 2)->x;
int f(void) { table.count = 1; *by_index = 0; return 10 / table.count; }
int g(void) { table.count = 1; *by_shift = 0; return 10 / table.count; }
