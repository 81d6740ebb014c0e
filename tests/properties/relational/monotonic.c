// A larger input never gives a smaller result.
// says: clamp
/*@ assigns \result \from x; */
int clamp(int x) {
#ifdef BROKEN
  if (x > 200) return 0;
#endif
  return x < 0 ? 0 : x > 100 ? 100 : x;
}
/*@ relational \forall int x, y; x <= y ==> \callpure(clamp, x) <= \callpure(clamp, y); */ // fails
