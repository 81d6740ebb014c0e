// expect: ANNOTATION_IGNORED
// says: trigraph
// Wrong: under -std=c99 the trigraph is a backslash, which swallows the false assertion.
/*@ assigns \nothing; ensures \result == x; */
int g(int x) {
  // see what??/
  //@ assert x > 0;
  return x;
}
