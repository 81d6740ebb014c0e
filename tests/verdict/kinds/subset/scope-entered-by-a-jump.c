// expect: safe_from_entry
// flags: --level program
// Right: a jump enters the scope of a local, in a retry, once in each turn of a loop, or to share an exit.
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

static int shared_exit(int n) {
  if (n < 0) {
    int code;
  failed:
    code = -1;
    return code;
  }
  if (n > 1) goto failed;
  return 0;
}

int main(void) { return retry(2) + in_a_loop() + shared_exit(2); }
