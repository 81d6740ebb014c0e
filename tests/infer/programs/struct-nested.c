struct point { int x, y; };
struct box { struct point low, high; };

void move_point(struct point *p, int dx, int dy) { p->x += dx; p->y += dy; }
void move_box(struct box *b, int dx, int dy) {
  move_point(&b->low, dx, dy);
  move_point(&b->high, dx, dy);
}
int width(const struct box *b) { return b->high.x - b->low.x; }

/*@ requires \valid(b) && -100 <= d <= 100;
    requires 0 <= b->low.x <= b->high.x <= 1000 && 0 <= b->low.y <= b->high.y <= 1000;
    ensures \result == \old(b->high.x - b->low.x);
    ensures b->low.y == \old(b->low.y) + d; */
int entry(struct box *b, int d) {
  move_box(b, d, d);
  return width(b);
}
