// expect: GOAL_NOT_VALID
struct flags { int trim : 4; };
/*@ requires \valid(f); assigns f->trim; ensures f->trim == 255; */
void set(struct flags *f) { f->trim = (unsigned char)-1; }
