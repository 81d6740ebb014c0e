// expect: ANNOTATION_IGNORED
// says: ends in a backslash
// Wrong: the same with the line ends of Windows.
/*@ assigns \nothing; ensures \result == x; */
int g(int x) {
  // see C:\dir\
  //@ assert x > 0;
  return x;
}
