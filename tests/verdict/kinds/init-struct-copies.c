// expect: proved
struct point { int x, y; };
struct point origin;
/*@ requires \valid_read(p); assigns \nothing; ensures \result.x == 1 && \result.y == p->y; */
struct point moved(const struct point *p) { struct point copy = *p; copy.x = 1; return copy; }
/*@ assigns \nothing; ensures \result.y == (c ? 2 : origin.y); */
struct point pick(int c) { struct point made; made.x = 0; made.y = 2; if (c) return made; return origin; }
/*@ assigns \nothing; ensures \result == 2; */
int height(void) { struct point p = pick(1); return p.y; }
