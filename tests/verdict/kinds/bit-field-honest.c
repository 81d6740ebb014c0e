// expect: proved
struct flags { unsigned mode : 2; int trim : 4; _Bool on : 1; };
int table[4];
/*@ requires \valid(f) && f->mode <= 3; assigns f->mode; ensures f->mode == (\old(f->mode) + 1) % 4; */
void rotate(struct flags *f) { f->mode++; }
/*@ requires \valid(f) && -8 <= by <= 7; assigns f->trim, f->on; ensures f->trim == by && f->on == 1; */
void trim(struct flags *f, int by) { f->trim = by; f->on = 1; }
/*@ requires \valid_read(f); assigns \nothing; ensures \result == table[f->mode]; */
int look(const struct flags *f) { return table[f->mode]; }
/*@ assigns \nothing; ensures \result == -7; */
int nine(void) { struct flags f = {0, 9, 0}; return f.trim; }
