// expect: ANNOTATION_IGNORED
// says: ends in a backslash
// Wrong: gcc joins the lines although blanks follow the backslash.
/*@ assigns \nothing; ensures \result == x; */
int g(int x) {
  // see C:\dir\ 	 
  /*@ assert x > 0; */
  return x;
}
