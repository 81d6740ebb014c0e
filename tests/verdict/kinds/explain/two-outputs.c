// expect: GOAL_NOT_VALID
// cause: wrong
// says: `requires \separated(high, low);`
// says: low = high
/*@ requires \valid(high) && \valid(low);
    assigns *high, *low;
    ensures *high == word / 256 && *low == word % 256; */
void halves(unsigned short word, int *high, int *low) {
  *high = word / 256;
  *low = word % 256;
}
