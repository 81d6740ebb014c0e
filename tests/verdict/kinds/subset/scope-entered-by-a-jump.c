// expect: safe_from_entry
// flags: --level program
// Right: a jump enters the scope of a local, in a retry or once in each turn of a loop.
static int retry(int n) {
  int status = 0;
again:;
  if (n < 0) goto out;
  int left;
  left = n--;
  if (left > 0) goto again;
  status = 1;
out:
  return status;
}

static int in_a_loop(void) {
  int sum = 0;
  for (int i = 0; i < 3; i++) {
    if (i == 1) goto inside;
    {
      int step;
      sum++;
    inside:
      step = 2;
      sum += step;
    }
  }
  return sum;
}

int main(void) { return retry(2) + in_a_loop(); }
