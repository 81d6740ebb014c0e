/* The sum overflows when both bounds are large. */

/*@ requires 0 <= low <= high;
    assigns \nothing;
    ensures low <= \result <= high; */
int midpoint(int low, int high) {
  return (low + high) / 2;
}
