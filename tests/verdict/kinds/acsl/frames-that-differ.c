// expect: UNSOUND_WARNING
// says: not present in all assigns clauses
// Wrong: the declaration promises to write nothing but g, and the kernel joins the two frames.
int g, h;
/*@ assigns g; */
void set(void);
/*@ assigns g, h; ensures g == 1 && h == 1; */
void set(void) { g = h = 1; }
