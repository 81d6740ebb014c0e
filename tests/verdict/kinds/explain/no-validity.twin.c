// Corrected: the box must be readable.
struct box { short left, right, top, bottom; };

/*@ requires \valid_read(box); assigns \nothing; */
int girth(const struct box *box) {
  int width = box->right - box->left;
  int height = box->bottom - box->top;
  return 2 * (width + height);
}
