// expect: CALLEE_NOT_PROVED
// function: top
int seen;
/*@ assigns \nothing; */
void note(void) { seen = 1; }
/*@ assigns \nothing; ensures seen == \old(seen); */
void top(void) { note(); }
