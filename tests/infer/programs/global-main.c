int total = 5;
int step;

void set_step(int value) { step = value; }
void advance(void) { total += step; }

/*@ ensures total == 11 && \result == 0; */
int main(void) {
  set_step(3);
  advance();
  advance();
  return 0;
}
