// expect: ANNOTATION_IGNORED
// says: ends in a backslash
// Wrong: the comment's last backslash swallows the false assertion.
/*@ assigns \nothing; ensures \result == x; */
int g(int x) {
  // see C:\dir\
  //@ assert x > 0;
  return x;
}
