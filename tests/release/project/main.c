int cells[4];
int unused(void) { return 0; }
int main(void) {
  for (int i = 0; i < 4; i++) cells[i] = i;
  return 0;
}
