// expect: GOAL_NOT_VALID
// cause: missing_annotation
// says: Declare `widths` const
// No witness may give the table values that it never has.
int widths[3] = {8, 16, 32};

/*@ requires 0 <= kind < 3; assigns \nothing; ensures \result >= 8; */
int width(int kind) { return widths[kind]; }
