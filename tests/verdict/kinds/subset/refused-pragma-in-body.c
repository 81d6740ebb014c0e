// expect: UNSUPPORTED_CONSTRUCT
// reason: #pragma STDC FP_CONTRACT ON
// The parser drops it without a word.
/*@ assigns \nothing; */
int one(void) {
#pragma STDC FP_CONTRACT ON
  return 1;
}
