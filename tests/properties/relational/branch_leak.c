// The output does not depend on the secret.
// says: serve
// witness: Pre_
int secret, input, output, audit;

/*@ assigns output \from input; assigns audit \from secret;
    ensures output >= 0 && audit == (secret > 0 ? 1 : 0); */
void serve(void) {
  output = input > 0;
  audit = 0;
  if (secret > 0) {
    audit = 1;
#ifdef BROKEN
    output = 1;
#endif
  }
}
/*@ relational \callset(\call(serve, id1), \call(serve, id2)) ==> // fails
      \at(input, Pre_id1) == \at(input, Pre_id2) ==> \at(output, Post_id1) == \at(output, Post_id2); */
