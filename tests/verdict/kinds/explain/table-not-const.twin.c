// Corrected: the table is constant.
const int widths[3] = {8, 16, 32};

/*@ requires 0 <= kind < 3; assigns \nothing; ensures \result >= 8; */
int width(int kind) { return widths[kind]; }
