// expect: ANNOTATION_IGNORED
// says: Shift-JIS
// Wrong: the second byte of the comment's last character is that of a backslash.
/*@ assigns \nothing; ensures \result == x; */
int g(int x) {
  // see •\
  //@ assert x > 0;
  return x;
}
