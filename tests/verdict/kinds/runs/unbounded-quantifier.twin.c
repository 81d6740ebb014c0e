// Corrected: no square is negative.
int main(void) {
  //@ assert \forall integer i; i * i != -1000000;
  return 0;
}
