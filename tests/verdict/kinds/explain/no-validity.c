// expect: ALARM_NOT_VALID | GOAL_NOT_VALID
// cause: missing_annotation
// says: \valid_read(box)
// One missing clause, and many open goals.
struct box { short left, right, top, bottom; };

/*@ assigns \nothing; */
int girth(const struct box *box) {
  int width = box->right - box->left;
  int height = box->bottom - box->top;
  return 2 * (width + height);
}
