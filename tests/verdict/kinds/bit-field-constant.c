// expect: GOAL_NOT_VALID
struct flags { unsigned mode : 2; };
const struct flags defaults = {6};
/*@ assigns \nothing; ensures defaults.mode == 6; */
void claim(void) {}
