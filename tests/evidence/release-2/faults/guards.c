int table[4];

int get(int i) { return table[i]; }

int sum(int a, int b) { return a + b; }

unsigned ratio(unsigned a, unsigned b) { return a / b; }

int load(const int *p) { return *p; }

void store(int *p) { *p = 0; }

unsigned bit(unsigned n) { return 1u << n; }

int maybe(int set) {
  int value;
  if (set) value = 1;
  return value;
}

unsigned either(int left, unsigned d) {
  if (left) return 7 / d;
  return 9 / d;
}
