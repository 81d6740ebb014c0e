// expect: UNSOUND_WARNING
// says: Shift-JIS
// Wrong for a compiler that knows Shift-JIS: it sees the assignment.
/*@ assigns \nothing; ensures \result == x; */
int g(int x) {
  // see •\
  x = 0;
  return x;
}
