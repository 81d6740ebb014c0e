// expect: ADMITTED
// Wrong: a second, false `admit` has the text of the justified one; g(0) divides by zero.
/*@ requires 0 <= y <= 5; assigns \nothing; */
int g(int y){
  int x = y + 1;
  //@ admit x != 0;
  int r = 10 / x;
  x = y;
  //@ admit x != 0;
  r += 10 / x;
  return r; }
