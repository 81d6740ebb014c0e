// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: with rows == 0 the precondition grants no cell, yet grid[0] is read.
/*@ requires 0 <= rows <= 8;
    requires \valid_read(grid + (0 .. rows - 1) + (0 .. 3));
    assigns \nothing;
    ensures \result == grid[0]; */
int corner(const int *grid, int rows) { return grid[0]; }
