// Eva's first settings do not unroll a loop of 200 turns. Its second do, and so see that each divisor is positive.
int cells[200];

int main(void) {
  int total = 0;
  for (int i = 0; i < 200; i++) cells[i] = i + 1;
  for (int i = 0; i < 200; i++)
    for (int j = 0; j < 10; j++) total += j / cells[i];
  return total;
}
