// expect: safe
// flags: --level safety
// twin: WRONG
// fails: transpose
// A store comes after the reads that give its value, also inside a compound literal. It does not come after a store there.
struct point { int x, y; };
/*@ requires \valid(p) && p->x < 100; assigns *p; */
void transpose(struct point *p) {
#ifdef WRONG
  *p = (struct point){p->x++, 0};
#else
  *p = (struct point){p->y, p->x};
#endif
}
